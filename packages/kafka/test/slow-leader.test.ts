import { setTimeout as sleep } from 'node:timers/promises';
import { proxyKafka, service } from '@waybill/services';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { LeaderQueue } from '../src/publish/leader-queue.js';
import type { Outgoing, Outlet, PartitionWrite } from '../src/publish/produce.js';
import { app, Note, notes } from './app.js';
import { connect, deleteTopics, newRoute, store } from './rig.js';

afterAll(deleteTopics);

const PRODUCE = 0;

const outletOf = (topic: string) => ({ topic, maxWriteBytes: 100, codecFor: () => 0 });

function writeOf(outlet: Outlet, maxBytes: number): PartitionWrite {
  const records = [{ maxBytes } as Outgoing];
  return { outlet, partition: 0, records, compressed: undefined, sequence: undefined, outcome: undefined };
}

/** Returns a function that moves the clock past a burst. */
function stopClock() {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  return () => vi.advanceTimersByTime(10);
}

test('publishes to a slow leader merge, and do not pile up on its socket', async () => {
  const proxy = await proxyKafka(service('kafka').brokers);
  onTestFinished(() => proxy.close());
  const { address } = newRoute();
  const messaging = app([{ destination: notes, address, partitions: 1 }], { brokers: proxy.brokers });
  const publish = () => messaging.publishOrThrow(notes, Note.create({ text: 'n' }));
  await publish();
  const before = proxy.requests(PRODUCE);

  proxy.stall();
  const results = [];
  // At this pace the engine makes a write of each.
  for (let count = 0; count < 30; count++, await sleep(60)) results.push(publish());
  await proxy.heal();

  const offsets = (await Promise.all(results)).map(({ position }) => position?.offset);
  expect(new Set(offsets).size).toBe(30);
  expect(proxy.requests(PRODUCE) - before).toBeLessThan(12);
});

test('a merged batch keeps to its size and order, and once one is refused, writes go alone', async () => {
  const requests: { writes: PartitionWrite[]; answer: () => void }[] = [];
  const send = (writes: PartitionWrite[]) => new Promise<void>((answer) => requests.push({ writes, answer }));
  const queue = new LeaderQueue('leader', send, () => {});
  const outlet = outletOf('t');
  const pause = stopClock();
  for (const maxBytes of [1, 2, 30, 40, 50, 5, 6]) {
    queue.add([writeOf(outlet, maxBytes)]);
    pause();
  }
  async function answer(index: number, outcome: PartitionWrite['outcome']) {
    requests[index]!.writes[0]!.outcome = outcome;
    requests[index]!.answer();
    await Promise.resolve();
    pause();
  }
  await answer(0, 'stored');
  await answer(2, 'refused');
  await answer(1, 'stored');
  const sizes = requests.map(({ writes }) => writes.flatMap(({ records }) => records.map(({ maxBytes }) => maxBytes)));
  expect(sizes).toEqual([[1], [2], [30, 40], [50], [5]]);
});

test('the writes of many topics share a request, and each gets its own position', async () => {
  const proxy = await proxyKafka(service('kafka').brokers);
  onTestFinished(() => proxy.close());
  const transport = connect({ brokers: proxy.brokers });
  const routes = Array.from({ length: 8 }, () => newRoute({ partitions: 1 }));
  const writers = await Promise.all(routes.map(async (route) => (await transport.open(route)).writer));
  for (const [i, writer] of writers.entries()) await store(writer, Array(i + 1).fill('before'));
  const before = proxy.requests(PRODUCE);

  stopClock();
  const positions = await Promise.all(writers.map((writer) => store(writer, ['x'])));
  expect(positions.flat()).toEqual(routes.map(({ address }, i) => ({ address, partition: 0, offset: i + 1 })));
  // A burst of four, and one for the rest.
  expect(proxy.requests(PRODUCE) - before).toBe(5);
});

test('a request holds one batch for a partition, and stops growing when it is full', async () => {
  const requests: number[][] = [];
  const queue = new LeaderQueue(
    'leader',
    async (writes) => void requests.push(writes.flatMap(({ records }) => records.map(({ maxBytes }) => maxBytes))),
    () => {},
  );
  const MIB = 1024 * 1024;
  stopClock();
  for (const topic of ['y', 'z']) queue.add([writeOf(outletOf(topic), 0)]);
  const sizes = { a: 1, b: 2, c: 3, d: MIB, e: MIB + 1, f: 6 };
  for (const [topic, bytes] of Object.entries(sizes)) {
    queue.add([writeOf(outletOf(topic), bytes)]);
    if (topic === 'c') queue.add([writeOf(outletOf('c'), 4)]);
  }
  await expect.poll(() => requests).toEqual([[0], [0], [1], [2], [3, MIB, MIB + 1], [4, 6]]);
});
