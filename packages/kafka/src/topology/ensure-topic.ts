import type { MessagingError } from '@waybill/core-api';
import { errorName, throwOnError } from '../cluster/broker-errors.js';
import { TOPIC_MISSING, type Cluster, type TopicLayout } from '../cluster/cluster.js';
import { asFault, unavailable } from '../cluster/faults.js';
import { LATEST, listOffsets } from '../cluster/list-offsets.js';
import { isBusy, patiently } from '../cluster/patiently.js';
import { createTopic } from './create-topics.js';
import { durability, SETTING_NAMES, type TopicSettings, type TopicSpec } from './specs.js';

const TOPIC_RESOURCE = 2;

export interface FoundTopic {
  readonly topic: string;
  /** Undefined only when the topic was not to be checked, and is missing. */
  readonly partitions: number | undefined;
  /** Undefined if they cannot be read. */
  readonly settings: TopicSettings | undefined;
  /** Why an acknowledgement may mean less than two replicas or an fsync. */
  readonly weakness: string | undefined;
}

/** Creates the topic if the mode allows and it is missing, and says what is there. It never alters one. */
export async function ensureTopic(cluster: Cluster, spec: TopicSpec): Promise<FoundTopic> {
  const { topic, mode } = spec;
  let layout = await patiently(cluster.signal, isBusy, () => cluster.layout(topic)).catch((error: unknown) => {
    if (mode === 'verify' || asFault(error).code !== TOPIC_MISSING) throw error;
    return undefined;
  });
  const unread = (why: string): FoundTopic => ({
    topic,
    partitions: layout?.leaders.length,
    settings: undefined,
    weakness: `the settings of topic ${topic} ${why}`,
  });
  if (mode === 'none') return unread("are not read under topology 'none'");

  layout ??= await create(cluster, spec);
  const settings = await patiently(cluster.signal, isBusy, () => readSettings(cluster, topic));
  if (!settings) return unread('cannot be read without the DescribeConfigs permission');
  return { topic, partitions: layout.leaders.length, settings, weakness: weaknessOf(topic, layout, settings) };
}

async function create(cluster: Cluster, { topic, partitions, settings }: TopicSpec): Promise<TopicLayout> {
  await patiently(cluster.signal, isBusy, async () => {
    await cluster.layout(topic).catch(() => {}); // for the list of brokers
    const { replicationFactor, settings: durable } = durability(cluster.brokers.length);
    const configEntries = Object.entries({ ...settings, ...durable }).map(([name, value]) => ({
      name,
      value: `${value}`,
    }));

    const wanted = { topic, numPartitions: partitions, replicationFactor, configEntries };
    const { errorCode, errorMessage } = await createTopic(cluster, wanted);
    if (errorName(errorCode) === 'TOPIC_ALREADY_EXISTS') return;
    throwOnError(errorCode, `create topic ${topic}${errorMessage ? ` (${errorMessage})` : ''}`);
    cluster.logger.info({ topic, partitions, replicationFactor }, 'Created a Kafka topic.');
  });

  // Until each leader has its partition, a write would get an answer that leaves it in doubt.
  const notYet = (fault: MessagingError): boolean => fault.code === TOPIC_MISSING;
  return patiently(cluster.signal, notYet, async () => {
    await listOffsets(cluster, topic, LATEST);
    return cluster.layout(topic);
  }).catch((error: unknown) => {
    // A busy broker can take longer still, which waiting cures.
    throw notYet(asFault(error))
      ? unavailable(`Kafka has created topic ${topic}, and does not serve it yet.`, error)
      : error;
  });
}

async function readSettings(cluster: Cluster, topic: string): Promise<TopicSettings | undefined> {
  const connection = await cluster.anyBroker();
  const { resources } = await connection.call('DescribeConfigs', {
    resources: [{ type: TOPIC_RESOURCE, name: topic, configNames: [...SETTING_NAMES] }],
  });
  const { errorCode, configEntries } = resources[0]!;
  if (errorName(errorCode) === 'TOPIC_AUTHORIZATION_FAILED') return undefined;
  throwOnError(errorCode, `read the settings of topic ${topic}`);
  return Object.fromEntries(
    configEntries.flatMap(({ configName, configValue }) => (configValue ? [[configName, configValue]] : [])),
  );
}

function weaknessOf(topic: string, { replicas }: TopicLayout, settings: TopicSettings): string | undefined {
  const inSync = Number(settings['min.insync.replicas']);
  if (Number(settings['flush.messages']) === 1 || (replicas >= 2 && inSync >= 2)) return undefined;
  return (
    `topic ${topic} needs two or more replicas with min.insync.replicas=2, or flush.messages=1, and has ` +
    `${replicas} with min.insync.replicas=${inSync} and flush.messages=${settings['flush.messages']}`
  );
}
