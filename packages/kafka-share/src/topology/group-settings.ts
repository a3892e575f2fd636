import {
  brokerFault,
  drift,
  errorName,
  isBusy,
  patiently,
  throwOnError,
  type Cluster,
  type Connection,
} from '@waybill/kafka/internal';
import type { TopologyMode } from '@waybill/transport-spi';
import { featureLevel } from '../protocol/features.js';
import { tooOld } from '../protocol/flexible.js';
import { GROUP_RESOURCE, setGroupSettings } from '../protocol/group-calls.js';
import { SHARE_FETCH } from '../protocol/session.js';

const NOTES_TOPIC = 'errors.deadletterqueue.topic.name';
/** The most that a broker allows by default. One that allows less keeps its own value. */
const WISHED: Settings = { 'share.delivery.count.limit': 10, 'share.partition.max.record.locks': 4000 };
/** Kafka's default. It leaves a worn record three deliveries in which to be requeued. */
const FEWEST_DELIVERIES = 5;
/** Below this a broker accepts the topic for notes, and writes none. */
const LEAST_SHARE_VERSION = 2;
const SET_ON_GROUP = 8;

type Settings = Readonly<Record<string, string | number>>;
type Found = Map<string, { readonly value: string | null; readonly own: boolean }>;

/** Kafka's defaults for these skip what came before the first consumer, deliver aborted writes, and drop in silence. */
function needed(notesTopic: string): Settings {
  return {
    'share.auto.offset.reset': 'earliest',
    'share.isolation.level': 'read_committed',
    [NOTES_TOPIC]: notesTopic,
  };
}

export function groupSettings(notesTopic: string): Settings {
  return { ...needed(notesTopic), ...WISHED };
}

/** Under `create`, gives the group each setting that it has none of its own for. It never alters one. */
export async function ensureGroupSettings(
  cluster: Cluster,
  groupId: string,
  notesTopic: string,
  mode: TopologyMode,
): Promise<void> {
  if (mode === 'none') return;
  const found = await patiently(cluster.signal, isBusy, async () => readSettings(await cluster.anyBroker(), groupId));
  await checkShareVersion(cluster);
  const missing = (settings: Settings): Settings =>
    Object.fromEntries(Object.entries(settings).filter(([name]) => mode === 'create' && !found.get(name)?.own));
  const added = missing(needed(notesTopic));
  // First, so that a group which is refused stays as it was.
  check(groupId, notesTopic, (name) => added[name] ?? found.get(name)?.value);
  if (Object.keys(added).length > 0) await add(cluster, groupId, added, missing(WISHED));
}

async function checkShareVersion(cluster: Cluster): Promise<void> {
  const name = 'share.version';
  const level = await patiently(cluster.signal, isBusy, async () => featureLevel(await cluster.anyBroker(), name));
  if (level >= LEAST_SHARE_VERSION) return;
  const wayOut = `Raise it with kafka-features.sh upgrade --feature ${name}=${LEAST_SHARE_VERSION}.`;
  const effect = `Kafka would drop messages unnoticed. ${wayOut}`;
  throw drift('The Kafka cluster', name, `${LEAST_SHARE_VERSION} or more`, level, effect);
}

async function add(cluster: Cluster, groupId: string, settings: Settings, wished: Settings): Promise<void> {
  const wishes = Object.entries(wished);
  await patiently(cluster.signal, isBusy, async () => {
    const connection = await cluster.control.connect(cluster.brokers[0] ?? cluster.settings.seeds[0]!);
    let code = 0;
    for (const some of [wishes, ...wishes.map((wish) => [wish]), []]) {
      code = await setGroupSettings(connection, groupId, { ...settings, ...Object.fromEntries(some) });
      if (errorName(code) !== 'INVALID_CONFIG') break;
    }
    throwOnError(code, `configure share group ${groupId}`);
  });
  // A leader that had not heard yet would start the group at the end of its partitions.
  for (const broker of cluster.brokers) {
    await patiently(cluster.signal, isBusy, async () => {
      const seen = await readSettings(await cluster.lookups.connect(broker), groupId);
      if (Object.keys(settings).some((name) => !seen.get(name)?.own)) {
        throw brokerFault(7, `spread the settings of share group ${groupId}`);
      }
    });
  }
  cluster.logger.info({ group: groupId }, 'Configured a Kafka share group.');
}

async function readSettings(connection: Connection, groupId: string): Promise<Found> {
  if (!connection.supports(SHARE_FETCH.key, SHARE_FETCH.version)) throw tooOld(connection);
  const { resources } = await connection.call('DescribeConfigs', {
    resources: [{ type: GROUP_RESOURCE, name: groupId, configNames: [] }],
  });
  const { errorCode, configEntries } = resources[0]!;
  throwOnError(errorCode, `read the settings of share group ${groupId}`);
  if (!configEntries.some(({ configName }) => configName === NOTES_TOPIC)) throw tooOld(connection);
  return new Map(
    configEntries.map((entry) => [
      entry.configName,
      { value: entry.configValue, own: entry.configSource === SET_ON_GROUP },
    ]),
  );
}

function check(groupId: string, notesTopic: string, valueOf: (name: string) => unknown): void {
  const insist = (name: string, expected: unknown, effect: string, holds = valueOf(name) === expected): void => {
    if (!holds) throw drift(`Share group ${groupId}`, name, expected, valueOf(name) || 'none', effect);
  };
  const limit = 'share.delivery.count.limit';
  insist('share.auto.offset.reset', 'earliest', 'Messages and retries could be skipped.');
  insist('share.isolation.level', 'read_committed', 'Aborted messages would be delivered.');
  insist('share.renew.acknowledge.enable', 'true', 'A message that waits or takes long would lose its lock.');
  insist(
    NOTES_TOPIC,
    notesTopic,
    'What Kafka drops would not come back. Each destination needs a share group of its own.',
  );
  insist(
    limit,
    `${FEWEST_DELIVERIES} or more`,
    'Kafka could drop a message before it is requeued.',
    Number(valueOf(limit)) >= FEWEST_DELIVERIES,
  );
}
