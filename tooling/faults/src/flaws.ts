import type { BrokerAdapter, OpenRoute, OutboundRecord, Source } from '@waybill/transport-spi';

/** The same object but for some members. Methods stay bound to the original, which may have private fields. */
function override<T extends object>(target: T, members: Partial<T>): T {
  return new Proxy(target, {
    get(_, name) {
      const value: unknown = Reflect.get(name in members ? members : target, name);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

const writing =
  (change: (record: OutboundRecord) => Partial<OutboundRecord>) =>
  (route: OpenRoute): OpenRoute =>
    override(route, {
      writer: override(route.writer, {
        write: (records) => route.writer.write(records.map((record) => override(record, change(record)))),
      }),
    });

const reading =
  (change: (source: Source) => Partial<Source>) =>
  (route: OpenRoute): OpenRoute =>
    override(route, {
      async openGroup(groupRoute) {
        const group = await route.openGroup(groupRoute);
        const changed = new WeakMap<Source, Source>();
        const flawed = (source: Source): Source =>
          changed.get(source) ?? changed.set(source, override(source, change(source))).get(source)!;
        return override(group, {
          consume: (listener) =>
            group.consume({
              maxHandling: listener.maxHandling,
              assigned: (source) => listener.assigned(flawed(source)),
              available: (source) => listener.available(flawed(source)),
              revoked: (source) => listener.revoked(flawed(source)),
              lost: (source) => listener.lost(flawed(source)),
              status: (problem) => listener.status(problem),
            }),
        });
      },
    });

/** Ways to break a sound adapter, to show that the checker can fail. */
export const FLAWS = {
  'confirms-early': writing((record) => {
    queueMicrotask(() => record.transmit() && record.stored(undefined));
    return { transmit: () => true, stored() {}, failed() {} };
  }),
  'acknowledges-early': reading((source) => ({
    take(...limits) {
      const records = source.take(...limits);
      if (records.length > 0) source.settle(records, undefined);
      return records;
    },
    settle() {},
  })),
  'rejects-timeouts': writing((record) => ({
    transmit: () => true,
    stored(position) {
      if (record.transmit()) record.stored(position);
    },
    failed: (failure) => record.failed({ ...failure, kind: 'unsent', next: 'stop' }),
  })),
  reorders: reading((source) => ({ take: (...limits) => source.take(...limits).toReversed() })),
};
export type Flaw = keyof typeof FLAWS;

export function withFlaw(adapter: BrokerAdapter, flaw: Flaw): BrokerAdapter {
  return override(adapter, {
    connect(context) {
      const transport = adapter.connect(context);
      return override(transport, { open: (route) => transport.open(route).then(FLAWS[flaw]) });
    },
  });
}
