import { jetstream } from '@nats-io/jetstream';
import { headers } from '@nats-io/transport-node';
import { proxyUrl, service } from '@waybill/services';
import { deadLetter, retry } from '@waybill/starter';
import { describe, expect, it, onTestFinished } from 'vitest';
import { collect, freshAddress, newService, orders, ownServer, Placed, rawClient, send } from './harness.js';

describe('deduplication', () => {
  it('confirms a repeat with the position of the first copy', async () => {
    const address = freshAddress();
    const profile = { address, ordering: 'KEY' } as const;
    const message = Placed.create({ n: 1 });
    const first = await newService(profile).publishOrThrow(orders, message);
    expect((await newService(profile).publishOrThrow(orders, message)).position).toEqual(first.position);
    expect((await (await rawClient()).jsm.streams.info(address)).state.messages).toBe(1);
  });

  it('resolves a lost answer into CONFIRMED, with one copy stored', async () => {
    const address = freshAddress();
    const proxy = await proxyUrl(service('nats').url);
    onTestFinished(() => proxy.close());
    const message = Placed.create({ n: 1 });
    void proxy.cutAfterRequest(message.messageId);
    const result = await newService({ address }, { servers: proxy.url }).publishOrThrow(orders, message);
    expect(result.attempts).toBeGreaterThan(1);
    expect((await (await rawClient()).jsm.streams.info(address)).state.messages).toBe(1);
  });

  it('keeps one id apart for two destinations on one stream', async () => {
    const name = freshAddress();
    const { jsm } = await rawClient();
    await jsm.streams.add({ name, subjects: [`${name}.>`] });
    const message = Placed.create({ n: 1 });
    for (const address of [`${name}.a`, `${name}.b`]) {
      const messaging = newService({ address, owner: false });
      await messaging.publishOrThrow(orders, message);
      const seen = await collect(messaging);
      await send(messaging, [2]);
      await expect.poll(() => seen).toEqual([1, 2]);
    }
  });

  it('swallows no retry, dead letter or redrive of one message, after a replay too', async () => {
    const profile = { address: freshAddress(), groups: { billing: { retry: { attempts: 3, delaysMs: [20] } } } };
    const messaging = newService(profile);
    let attempts = 0;
    const fail = () => messaging.subscribe(orders, 'billing', () => (attempts++, retry('BUSY')));
    const deadLettered = () => expect.poll(() => messaging.health().groups[0]!.deadLettered);
    const subscription = await fail();
    await send(messaging, [1]);
    for (const round of [1, 2]) {
      await deadLettered().toBe(round);
      for await (const letter of messaging.deadLetters(orders, 'billing')) await letter.redrive('same-run');
    }
    await deadLettered().toBe(3);
    await subscription.close();
    await messaging.replay(orders, 'billing', new Date(0));
    await fail();
    await deadLettered().toBe(4);
    expect(attempts).toBe(12);
    const { state } = await (await rawClient()).jsm.streams.info(`waybill_${profile.address}_billing_dead`);
    expect(state.messages).toBe(2);
  });
});

describe('the level', () => {
  it('is refused on a single server, until BROKER_ACK is chosen or the server is vouched for', async () => {
    const address = freshAddress();
    const publish = (...args: Parameters<typeof newService>) =>
      newService(...args).publish(orders, Placed.create({ n: 1 }));
    const refused = await publish({ address }, { replicas: undefined });
    expect(refused).toMatchObject({ completion: 'REJECTED', failure: { code: 'DURABILITY_UNAVAILABLE' } });
    expect(refused.failure!.message).toContain('num_replicas 1');
    expect((await publish({ address })).evidence.confirmationLevel).toBe('BROKER_ACK');
    const vouched = await publish({ address, vouchDurable: true }, { replicas: undefined });
    expect(vouched.evidence.confirmationLevel).toBe('REPLICATION_OR_PERSISTENCE_ACK');
  });

  it('is refused on a cluster of a version that loses what it has acknowledged', async () => {
    const { url: servers } = await ownServer({ nodes: 3, version: '2.9' });
    await expect(send(newService({}, { servers, replicas: 3 }), [1])).rejects.toThrow('2.10.27 or later is expected');
  });

  it('is refused on a stream in memory', async () => {
    const address = freshAddress();
    await (await rawClient()).jsm.streams.add({ name: address, storage: 'memory' });
    await expect(send(newService({ address }, { replicas: 3 }), [1])).rejects.toThrow('storage memory');
  });
});

it('does not take a duplicate with no sequence, or a full stream, for storage', async () => {
  const [answered, full] = [freshAddress(), freshAddress()];
  const { nc, jsm } = await rawClient();
  nc.subscribe(answered, {
    callback: (_error, message) => void message.respond('{"stream":"a","seq":0,"duplicate":true}'),
  });
  await jsm.streams.add({ name: full, max_msgs: 1, discard: 'new' });
  const publish = (...args: Parameters<typeof newService>) =>
    newService(...args).publish(orders, Placed.create({ n: 1 }), { timeoutMs: 2000 });
  await send(newService({ address: full }), [0]);
  expect((await publish({ address: answered, topology: 'none' })).completion).toBe('AMBIGUOUS');
  // A full stream is tried until the timeout, and a try that is in flight just then rightly leaves doubt.
  let refused = await publish({ address: full });
  for (let again = 0; again < 2 && refused.failure?.code === 'PUBLISH_TIMEOUT'; again++)
    refused = await publish({ address: full });
  expect(refused).toMatchObject({ completion: 'REJECTED', failure: { code: 'STREAM_FULL' } });
});

it("keeps an application's header as text, even one that the server would act on", async () => {
  const address = freshAddress();
  await (await rawClient()).jsm.streams.add({ name: address, allow_rollup_hdrs: true });
  const messaging = newService({ address });
  const own = { 'Nats-Rollup': 'all', 'Nats-Msg-Id': 'same', padded: ' a ' };
  for (const n of [1, 2]) await messaging.publishOrThrow(orders, Placed.create({ n }, { headers: own }));
  const seen: unknown[] = [];
  await messaging.subscribe(
    orders,
    'billing',
    ({ envelope }) => void seen.push(envelope.headers.withoutReserved().toJSON()),
  );
  await expect.poll(() => seen).toEqual([own, own]);
});

it('exchanges messages with the official client, and copies one that names its stream', async () => {
  const address = freshAddress();
  const messaging = newService({ address });
  const [{ messageId }] = (await send(messaging, [1])) as [Awaited<ReturnType<typeof send>>[0]];
  const { nc, jsm } = await rawClient();
  const stored = (await jsm.streams.getMessage(address, { seq: 1 }))!;
  expect([stored.header.get('msg.id'), stored.json()]).toEqual([messageId, { n: 1 }]);

  const theirs = headers();
  theirs.set('Source', 'erp');
  await jetstream(nc).publish(address, '{"n":2}', { headers: theirs, msgID: 'erp-2', expect: { streamName: address } });
  await messaging.subscribe(orders, 'billing', ({ envelope }) =>
    envelope.payload.n === 2 ? deadLetter('BAD') : undefined,
  );
  await expect.poll(() => messaging.health().groups[0]!.deadLettered).toBe(1);
  const sources = [];
  for await (const { envelope } of messaging.deadLetters(orders, 'billing'))
    sources.push(envelope.headers.get('Source'));
  expect(sources).toEqual(['erp']);
});

it('takes only what leaves room under max_payload for its dead letter', async () => {
  const { url } = await ownServer({ config: { max_payload: 65_536 } });
  const messaging = newService({}, { servers: url });
  const publish = (size: number) => messaging.publish(orders, Placed.create({ n: size, pad: 'x'.repeat(size) }));
  const over = await publish(58_000);
  expect(over).toMatchObject({ completion: 'REJECTED', failure: { code: 'BROKER_LIMIT_EXCEEDED' } });
  expect((await publish(56_900)).completion).toBe('CONFIRMED');
  await messaging.subscribe(orders, 'billing', () => deadLetter('C'.repeat(120), '界'.repeat(512)));
  await expect.poll(() => messaging.health().groups[0]!.deadLettered).toBe(1);
});
