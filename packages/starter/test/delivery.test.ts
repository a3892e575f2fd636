import { memory } from '@waybill/memory';
import { describe, expect, it, vi } from 'vitest';
import { defineDestination, reject, success } from '../src/index.js';
import { invoices, labelled, manyKeys, order, orders, orderType } from './support/messages.js';
import { started, UNORDERED } from './support/service.js';
import { advance, finish, gate, idle, never } from './support/virtual-time.js';

const TRACEPARENT = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';

it('delivers the envelope as it was published, with its metadata', async () => {
  const { publish, subscribe, calls } = await started();
  await subscribe();
  const cause = order('x1').messageId;
  const fields = { correlationId: 'c-1', causationId: cause, tenant: 'acme', partitionKey: 'p' };
  const trace = { traceparent: TRACEPARENT, tracestate: 'a=1', baggage: 'b=2' };
  const message = order('a1', { ...fields, trace, occurredAt: new Date(5), headers: { 'X-Note': 'é' } });
  await finish(publish(message));
  const { envelope, metadata } = calls[0]!.delivery;
  expect(envelope).toMatchObject({
    ...fields,
    trace,
    messageId: message.messageId,
    type: 'order.placed',
    schemaVersion: 1,
    producer: 'shop',
    producedAtMs: Date.now(),
    occurredAtMs: 5,
    contentType: 'application/json',
    orderingKey: 'a',
    payload: { label: 'a1' },
  });
  expect(envelope.headers.toJSON()).toEqual({ 'X-Note': 'é' });
  expect(metadata).toEqual({
    destination: 'orders',
    group: 'billing',
    position: { address: 'orders', partition: 0, offset: 0 },
    attempt: 1,
    redelivered: false,
    dueAtMs: Date.now(),
  });
});

describe('keys', () => {
  it('run in parallel inside one partition, and each in order', async () => {
    const { feed, subscribe, seen } = await started();
    const slow = gate();
    await subscribe((label) => (label === 'a1' ? slow.passed : undefined));
    await feed('a1 a2 b1 a3 b2');
    expect(seen()).toBe('a1 b1 b2');
    slow.open();
    await idle();
    expect(seen()).toBe('a1 b1 b2 a2 a3');
  });

  it('do not matter on an unordered destination', async () => {
    const { feed, subscribe, seen } = await started({ profile: UNORDERED });
    await subscribe(never);
    await feed('a1 a2 a3');
    expect(seen()).toBe('a1 a2 a3');
  });

  it('give way to the partition under order by PARTITION', async () => {
    const { feed, subscribe, calls } = await started({ profile: { ordering: 'PARTITION', partitions: 2 } });
    await subscribe(never);
    await feed('a1 b1 c1 d1');
    expect(calls.map(({ label }) => label).sort()).toEqual(['a1', 'b1']);
  });

  it('stay in order while an async schema decodes', async () => {
    const slow = gate();
    const type = orderType(labelled.refine(async ({ label }) => label !== 'a1' || slow.passed.then(() => true)));
    const { feed, subscribe, seen } = await started({ profile: { destination: defineDestination('orders', [type]) } });
    await subscribe();
    await feed('a1 a2 b1');
    expect(seen()).toBe('b1');
    slow.open();
    await idle();
    expect(seen()).toBe('b1 a1 a2');
  });
});

it.each([
  [undefined, 16],
  [3, 3],
  [100, 100],
])('with concurrency %s, runs %i handlers at once', async (concurrency, expected) => {
  const { feed, subscribe, calls } = await started({ group: { concurrency }, profile: { partitions: 3 } });
  await subscribe(never);
  await feed(manyKeys(150));
  expect(calls).toHaveLength(expected);
});

it('takes from its partitions in turn', async () => {
  const { feed, subscribe, calls } = await started({ group: { concurrency: 1 }, profile: { partitions: 2 } });
  await feed([...Array.from({ length: 50 }, (_, i) => `b${i}`), 'a1']);
  await subscribe();
  expect(calls.findIndex(({ label }) => label === 'a1')).toBeLessThan(3);
});

it.each([
  { handlerMs: 0, longestRun: 64 },
  { handlerMs: 1, longestRun: 1 },
])('gives a partition $longestRun in a row while handlers take $handlerMs ms', async ({ handlerMs, longestRun }) => {
  const { feed, subscribe } = await started({ group: { concurrency: 1 }, profile: { partitions: 2 } });
  let turns = '';
  await feed(manyKeys(600));
  await subscribe((_, { metadata }) => {
    turns += metadata.position.partition;
    vi.advanceTimersByTime(handlerMs);
  });
  expect(turns).toHaveLength(600);
  // The last run is of the partition that has more.
  const runs = turns.match(/0+|1+/g)!.slice(0, -1);
  expect(Math.max(...runs.map(({ length }) => length))).toBe(longestRun);
});

it('lets the event loop turn between handlers that never wait', async () => {
  const { feed, subscribe, calls } = await started();
  let handledAtNextTurn = 0;
  await feed(manyKeys(200));
  await subscribe(() => {
    if (calls.length === 1) setImmediate(() => (handledAtNextTurn = calls.length));
    vi.advanceTimersByTime(1);
  });
  expect(calls).toHaveLength(200);
  expect(handledAtNextTurn).toBeLessThan(50);
});

it('commits only finished work', async () => {
  const { broker, feed, subscribe } = await started();
  const slow = gate();
  await subscribe((label) => (label === 'b1' ? slow.passed : undefined));
  await feed('a1 b1 c1 d1');
  expect(broker.partition.committed).toBe(1);
  slow.open();
  await idle();
  expect(broker.partition.committed).toBe(4);
});

it.each([undefined, success(), 42, { rowCount: 1 }, null])('takes %o from a handler as success', async (returned) => {
  const { feed, subscribe, counts } = await started();
  await subscribe(async () => returned as never);
  await feed('a1');
  expect(counts()).toMatchObject({ handled: 1, retried: 0 });
});

it('logs and counts a reject, which leaves no dead letter', async () => {
  const { broker, feed, subscribe, counts, logged, deadLetters } = await started();
  await subscribe(() => reject('SPAM'));
  await feed('a1');
  expect(counts()).toMatchObject({ rejected: 1, handled: 0 });
  expect(logged('SPAM')).toMatchObject([{ level: 'warn', group: 'billing', position: 'orders/0@0' }]);
  expect(broker.partition.committed).toBe(1);
  expect(await deadLetters()).toEqual([]);
});

it('pauses without stopping what runs, and resumes in order', async () => {
  const { broker, feed, subscribe, seen, reasons } = await started();
  const slow = gate();
  const subscription = await subscribe(() => slow.passed);
  await feed('a1 a2');
  await subscription.pause();
  await feed('a3');
  slow.open();
  expect(reasons()).toEqual([]);
  await advance(600_000);
  expect([seen(), broker.partition.committed, reasons()]).toEqual(['a1', 1, []]);
  await subscription.resume();
  await idle();
  expect(seen()).toBe('a1 a2 a3');
});

it('refuses a subscription that makes no sense', async () => {
  const { messaging } = await started({
    profile: { groups: { billing: {}, ledger: { sideEffects: 'INBOX_TRANSACTIONAL' } } },
  });
  const handler = () => {};
  await expect(messaging.subscribe(invoices, 'billing', handler)).rejects.toThrow(/"invoices" has no profile/);
  await expect(messaging.subscribe(orders, 'biling', handler)).rejects.toThrow(/destinations\[0\]\.groups/);
  await expect(messaging.subscribe(orders, 'billing', undefined as never)).rejects.toThrow(/must be a function/);
  await expect(messaging.subscribe(orders, 'billing', handler, { type: [] } as never)).rejects.toThrow(/\.type is not/);
  await expect(messaging.subscribe(orders, 'ledger', handler)).rejects.toThrow(/messaging\.inbox/);
});

describe('a publish inside a handler', () => {
  async function relay(publishChild: (publish: (options?: object) => Promise<unknown>) => Promise<unknown>) {
    const { messaging, publish, subscribe } = await started({
      adapter: memory(),
      others: [{ destination: invoices, groups: { archive: {} } }],
    });
    const children = new Map<string, object>();
    await finish(
      messaging.subscribe(invoices, 'archive', ({ envelope }) => void children.set(envelope.payload.label, envelope)),
    );
    await subscribe(async (label) => {
      await publishChild((options) => messaging.publish(invoices, order(label, options)));
    });
    return { messaging, publish, children };
  }
  const inherited = { correlationId: 'c-1', tenant: 'acme', trace: { traceparent: TRACEPARENT } };

  it('inherits correlation, causation, tenant and trace, each from its own message', async () => {
    const slow = gate();
    const { publish, children } = await relay((publishChild) => slow.passed.then(() => publishChild()));
    const [a, b] = [order('a1', inherited), order('b1')];
    await finish(Promise.all([publish(a), publish(b)]));
    slow.open();
    await idle();
    expect(children.get('a1')).toMatchObject({ ...inherited, causationId: a.messageId });
    expect(children.get('b1')).toMatchObject({
      correlationId: b.messageId,
      causationId: b.messageId,
      tenant: undefined,
      trace: undefined,
    });
  });

  it('keeps what it states itself', async () => {
    const own = { correlationId: 'own', tenant: 'other', causationId: order('x1').messageId };
    const { publish, children } = await relay((publishChild) => publishChild(own));
    await finish(publish(order('a1', inherited)));
    expect(children.get('a1')).toMatchObject(own);
  });

  it('passes nothing on to a publish outside it', async () => {
    const { messaging, publish, children } = await relay((publishChild) => publishChild());
    await finish(publish(order('a1', inherited)));
    const outside = order('z1');
    await finish(messaging.publish(invoices, outside));
    expect(children.get('z1')).toMatchObject({
      correlationId: outside.messageId,
      causationId: undefined,
      tenant: undefined,
    });
  });
});
