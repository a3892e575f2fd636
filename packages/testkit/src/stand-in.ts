import type { Clock } from '@waybill/core-api';
import { memory } from '@waybill/memory';
import type {
  BrokerAdapter,
  BrokerTransaction,
  ConsumerListener,
  GroupRoute,
  OpenGroup,
  OpenRoute,
  OutboundRecord,
  Route,
  Writer,
} from '@waybill/transport-spi';
import { forcing, type ForcedResult } from './forced-results.js';
import { relayRecord } from './relay-record.js';
import { stagedTransaction } from './staged-transaction.js';

/** What the harness knows of one destination, as one service uses it. */
export class Tap {
  readonly stored: OutboundRecord[] = [];
  readonly forced: ForcedResult[] = [];
  /** Goes past the engine. It is there once the service has opened the destination. */
  writer: Writer | undefined;
}

/** For each writer of a destination: the same without forced results, and where those come from. */
const unforced = new WeakMap<Writer, { writer: Writer; tap: Tap }>();

export function memoryLike(real: BrokerAdapter, clock: Clock): BrokerAdapter {
  const deduplicate = real.capabilities.deduplicatedPublish;
  return memory({ clock, retentionMs: 86_400_000, maxBytes: Infinity, deduplicate });
}

/** Leaves out what names things on a server, or relies on what someone else has made there. */
const localGroup = (group: GroupRoute): GroupRoute => ({
  ...group,
  id: undefined,
  queue: undefined,
  startFrom: group.startFrom === 'committed' ? undefined : group.startFrom,
});

const localRoute = (route: Route): Route => ({
  ...route,
  address: route.routingKey === undefined ? route.address : `${route.address}/${route.routingKey}`,
  routingKey: undefined,
  owner: true,
  topology: 'create',
  groups: route.groups.map(localGroup),
});

/**
 * A memory broker in the part of another. It has that one's capabilities and checks, so that what production would
 * refuse is refused here, and what it would confirm is confirmed.
 */
export function standIn(
  real: BrokerAdapter,
  broker: BrokerAdapter,
  tapOf: (destination: string) => Tap,
): BrokerAdapter {
  const durable = real.capabilities.replicationOrPersistenceEvidence;
  const asReal = (writer: Writer): Writer => (durable ? { ...writer, weakness: undefined } : writer);

  const standInGroup = (group: OpenGroup): OpenGroup => ({
    ...group,
    retryWriter: (tier) => asReal(group.retryWriter(tier)),
    deadLetterWriter: group.deadLetterWriter && asReal(group.deadLetterWriter),
    consume: (listener) => group.consume(withTransactions(listener)),
  });
  const standInRoute = (route: OpenRoute, tap: Tap): OpenRoute => ({
    ...route,
    writer: tapped(asReal(route.writer), tap),
    openDelayed: async () => tapped(asReal(await route.openDelayed!()), tap),
    openGroup: async (group) => standInGroup(await route.openGroup(localGroup(group))),
  });

  return {
    kind: real.kind,
    capabilities: real.capabilities,
    plan: (route, features) => real.plan(route, features),
    connect(context) {
      const transport = broker.connect(context);
      return {
        async open(route) {
          const open = await transport.open(localRoute(route));
          const tap = tapOf(route.destination);
          tap.writer = open.writer;
          return standInRoute(open, tap);
        },
        close: () => transport.close(),
      };
    },
  };
}

function tapped(inner: Writer, tap: Tap): Writer {
  const note = (record: OutboundRecord): OutboundRecord =>
    relayRecord(record, {
      stored(position) {
        tap.stored.push(record);
        record.stored(position);
      },
    });
  const writer: Writer = { ...inner, write: (records) => inner.write(records.map(note)) };
  const outer = forcing(writer, tap.forced);
  unforced.set(outer, { writer, tap });
  return outer;
}

function withTransactions(listener: ConsumerListener): ConsumerListener {
  return {
    maxHandling: listener.maxHandling,
    assigned(source) {
      source.begin = (): BrokerTransaction => {
        const transaction = stagedTransaction(source);
        // A result is forced when the handler publishes, and not when its transaction commits.
        const enlist = (writer: Writer): Writer => {
          const parts = unforced.get(writer);
          return parts ? forcing(transaction.enlist(parts.writer), parts.tap.forced) : transaction.enlist(writer);
        };
        return { ...transaction, enlist };
      };
      listener.assigned(source);
    },
    available: (source) => listener.available(source),
    revoked: (source) => listener.revoked(source),
    lost: (source) => listener.lost(source),
    status: (problem) => listener.status(problem),
  };
}
