import type { BrokerPosition } from '@waybill/core-api';
import type { Link } from '../connection/link.js';
import type { SubscriptionSpec } from '../topology/names.js';
import type { Partition, Topic } from '../topology/topic.js';
import { ackFrame, PulsarRecord, type MessageFrame } from './pulsar-record.js';

/** How many ticks of the link an acknowledged id is remembered for, at least. */
const REMEMBER_TICKS = 2;

/**
 * One consumer of one partition, in pull mode and with no ack timeout: nothing comes unasked, or again while it is held.
 *
 * When a topic moves to another broker, the server's own consumer reconnects unseen behind the WebSocket, and gets again
 * all that the broker has no ack for. Those repeats are left out, as they would break a key's order.
 */
export class SubscriptionLink {
  /** Set by `connect`. */
  link!: Link;
  readonly #position: BrokerPosition;
  readonly #onRecord: (record: PulsarRecord) => void;
  readonly #held = new Set<string>();
  readonly #roundTrips: ((answered: boolean) => void)[] = [];
  #acked = new Set<string>();
  #ackedBefore = new Set<string>();
  #ticks = 0;

  private constructor(position: BrokerPosition, onRecord: (record: PulsarRecord) => void) {
    this.#position = position;
    this.#onRecord = onRecord;
  }

  /** `serverQueue` is how many messages the server's own consumer may read ahead. */
  static async connect(
    { server, spec }: Topic,
    partition: Partition,
    { name, type, startFrom }: SubscriptionSpec,
    serverQueue: number,
    onRecord: (record: PulsarRecord) => void,
  ): Promise<SubscriptionLink> {
    const self = new SubscriptionLink({ address: spec.address, partition: partition.index }, onRecord);
    const query = {
      subscriptionType: type,
      subscriptionInitialPosition: startFrom === 'latest' ? 'Latest' : 'Earliest',
      pullMode: 'true',
      receiverQueueSize: String(serverQueue),
      // Keys are shared out by this name.
      consumerName: `${server.clientId}-${crypto.randomUUID().slice(0, 8)}`,
    };
    self.link = await server.link<MessageFrame | { endOfTopic: boolean }>(`consumer/${partition.path}/${name}`, query, {
      frame: (frame) => ('endOfTopic' in frame ? self.#roundTrips.shift()?.(true) : self.#receive(frame)),
      tick: () => self.#forget(),
    });
    void self.link.ended.then(() => self.#roundTrips.splice(0).forEach((answer) => answer(false)));
    return self;
  }

  permit(count: number): void {
    this.link.send(`{"type":"permit","permitMessages":${count}}`);
  }

  holds({ messageId }: PulsarRecord): boolean {
    return this.#held.has(messageId);
  }

  ack({ messageId }: PulsarRecord): void {
    if (!this.link.open || !this.#held.delete(messageId)) return;
    this.#acked.add(messageId);
    this.link.sendSoon(ackFrame(messageId));
  }

  /** An ack has no answer. This question has one, which shows that the server has read all that went before it. */
  roundTrip(): Promise<boolean> {
    if (!this.link.open) return Promise.resolve(false);
    this.link.send('{"type":"isEndOfTopic"}');
    return new Promise((resolve) => this.#roundTrips.push(resolve));
  }

  #receive(frame: MessageFrame): void {
    const { messageId } = frame;
    const acked = this.#acked.has(messageId) || this.#ackedBefore.has(messageId);
    if (acked) this.link.send(ackFrame(messageId));
    if (acked || this.#held.has(messageId)) return this.permit(1);
    this.#held.add(messageId);
    this.#onRecord(new PulsarRecord(frame, this.#position));
  }

  #forget(): void {
    if (++this.#ticks % REMEMBER_TICKS === 0) [this.#ackedBefore, this.#acked] = [this.#acked, new Set()];
  }
}
