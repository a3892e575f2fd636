import type { Logger } from '@waybill/core-api';
import type { BrokerTransaction, InboundRecord, SettleOutcome, Source } from '@waybill/transport-spi';
import type { TopicPartition } from '../cluster/calls.js';
import { Feed } from '../consume/feed.js';
import type { Subscription } from './subscription.js';

/** What a source needs of the generation that owns it. */
export interface SourceOwner {
  readonly groupId: string;
  readonly logger: Logger;
  readonly commits: { soon(): void; now(): Promise<void> };
  troubled(): void;
}

export class PartitionSource implements Source {
  readonly name: string;
  readonly role: 'main' | 'retry';
  readonly feed: Feed;
  readonly subscription: Subscription;
  /** What the broker has confirmed, or -1. */
  committed: number;
  /** Its offset is being committed by a transaction, which a plain commit must not overtake. */
  inTransaction = false;
  /** It is no longer ours. */
  ended = false;
  /** Whether a commit went out and got no answer. */
  doubted = false;
  begin?: () => BrokerTransaction;
  readonly #owner: SourceOwner;
  #oldestUnfinished: number | undefined;
  /** Records of a log that is gone are still being handled. Their offsets must not mix with the new log's. */
  #holdsOldLog = false;

  constructor(owner: SourceOwner, subscription: Subscription, at: TopicPartition, committed: number | undefined) {
    this.role = at.topic === subscription.plan.mainTopic ? 'main' : 'retry';
    this.subscription = subscription;
    this.committed = committed ?? -1;
    this.#owner = owner;
    // A new group starts from the earliest record. If that is not at 0, the broker says so and the feed moves on.
    this.feed = new Feed(at.topic, at.partition, committed ?? 0, {
      changed: () => this.#changed(),
      troubled: () => owner.troubled(),
      moved: (from, to) => this.#moved(from, to),
    });
    this.name = this.feed.name;
  }

  get lagging(): boolean {
    return this.feed.bytes > 0 || (this.feed.located && this.feed.behind);
  }

  /** The offset to commit, unless the broker has it already. */
  get uncommitted(): number | undefined {
    if (this.ended || this.inTransaction || this.#holdsOldLog || !this.feed.located) return undefined;
    const offset = this.#oldestUnfinished ?? this.feed.position;
    return offset > this.committed ? offset : undefined;
  }

  take(max: number): readonly InboundRecord[] {
    if (this.ended || this.#holdsOldLog) return [];
    const records = this.feed.take(max);
    this.#oldestUnfinished ??= records[0]?.position.offset;
    return records;
  }

  settle(_finished: readonly InboundRecord[], oldestUnfinished: InboundRecord | undefined): void {
    this.#oldestUnfinished = oldestUnfinished?.position.offset;
    if (this.#holdsOldLog && !oldestUnfinished) {
      this.#holdsOldLog = false;
      queueMicrotask(() => this.#changed());
    }
    if (this.uncommitted !== undefined) this.#owner.commits.soon();
  }

  confirm(record: InboundRecord): Promise<SettleOutcome> {
    const offset = record.position.offset!;
    if (offset < this.committed || this.ended) return Promise.resolve(this.#outcome(offset));
    if (offset >= (this.#oldestUnfinished ?? Infinity)) return Promise.resolve('behind');
    return this.#owner.commits.now().then(() => this.#outcome(offset));
  }

  #outcome(offset: number): SettleOutcome {
    if (offset < this.committed) return 'confirmed';
    return this.ended && !this.doubted ? 'refused' : 'unknown';
  }

  #changed(): void {
    if (this.ended) return;
    if (this.feed.bytes > 0) this.subscription.listener.available(this);
    if (this.uncommitted !== undefined) this.#owner.commits.soon();
  }

  #moved(from: number, to: number): void {
    if (this.committed < 0 && !this.feed.located) return;
    const cause =
      to > from
        ? `Offsets ${from} to ${to - 1} of ${this.name} were deleted before this group read them.`
        : `Offset ${from} is past the end of ${this.name}, which was made anew or lost records.`;
    const fields = { code: 'OFFSET_OUT_OF_RANGE', group: this.#owner.groupId, source: this.name, from, to };
    this.#owner.logger.error(fields, `${cause} Reading goes on from offset ${to}.`);
    if (to > from) return;
    this.committed = -1;
    this.#holdsOldLog = this.#oldestUnfinished !== undefined;
  }
}
