import type { OutboundRecord, WriteFailure, Writer } from '@waybill/transport-spi';
import { groupBy } from '../cluster/calls.js';
import { TOPIC_MISSING, type Cluster, type TopicLayout } from '../cluster/cluster.js';
import { asFault } from '../cluster/faults.js';
import { CODEC_NUMBERS } from '../compression/codecs.js';
import type { Crc32c } from '../records/crc32c.js';
import { partitionOf } from '../records/partition-of.js';
import { estimateBatch } from '../records/write-batch.js';
import type { FoundTopic } from '../topology/ensure-topic.js';
import { maxBatchBytes as batchLimit } from '../topology/specs.js';
import { BURST } from './leader-queue.js';
import { fail, type Outgoing, type Outlet, type PartitionWrite, type ProduceTarget } from './produce.js';
import { queueOf, sendTo } from './send.js';

export interface WriterPlan {
  readonly topic: string;
  readonly weakness: string | undefined;
  /** The topic's `max.message.bytes`. */
  readonly maxBatchBytes: number;
  /** Sends every record here, or to the last partition if the topic has too few. Otherwise keys choose. */
  readonly partition?: number;
  /** The records are copies from another topic, where one may have fitted only because it was compressed. */
  readonly copies?: boolean;
  readonly rewrite?: (record: OutboundRecord) => Outgoing;
}

export function planFor({ topic, weakness, settings }: FoundTopic): WriterPlan {
  return { topic, weakness, maxBatchBytes: batchLimit(settings) };
}

/** What a transaction adds to a write. */
export interface Enlistment {
  readonly transactionalId: string;
  /** Gives each partition's write its sequence and calls `send`, or fails them. It never rejects. */
  run(topic: string, writes: Promise<PartitionWrite[]>, send: (writes: PartitionWrite[]) => Promise<void>): void;
}

const MAX_WRITE_BYTES = 1024 * 1024;
const BATCH_HEADER_BYTES = estimateBatch([]);
/** Records with no key stay on one partition for so many bytes, or until the write ends. */
const STICKY_BYTES = 16 * 1024;

export class TopicWriter implements Writer, Outlet {
  readonly topic: string;
  readonly weakness: string | undefined;
  readonly routes = false;
  readonly atomicPerKey = true;
  readonly maxWriteBytes: number;
  readonly maxWritesInFlight: number = BURST.requests;
  readonly #cluster: Cluster;
  readonly #plan: WriterPlan;
  readonly #target: ProduceTarget;
  readonly #enlistment: Enlistment | undefined;
  #sticky = Math.floor(Math.random() * 2 ** 20);

  constructor(cluster: Cluster, crc32c: Crc32c, plan: WriterPlan, enlistment?: Enlistment) {
    this.topic = plan.topic;
    this.weakness = plan.weakness;
    this.maxWriteBytes = Math.min(MAX_WRITE_BYTES, plan.maxBatchBytes - BATCH_HEADER_BYTES);
    this.#cluster = cluster;
    this.#plan = plan;
    this.#target = { crc32c, transactionalId: enlistment?.transactionalId };
    this.#enlistment = enlistment;
  }

  within(enlistment: Enlistment): TopicWriter {
    return new TopicWriter(this.#cluster, this.#target.crc32c, this.#plan, enlistment);
  }

  write(records: readonly OutboundRecord[]): void {
    const { rewrite } = this.#plan;
    this.writeAsIs(rewrite ? records.map(rewrite) : records);
  }

  writeAsIs(records: readonly Outgoing[]): void {
    const { topic } = this.#plan;
    const known = this.#cluster.known(topic);
    if (known && !this.#enlistment) return void this.#send(this.#divide(records, known), known);

    let layout = known;
    const dividing = (async (): Promise<PartitionWrite[]> => {
      try {
        return this.#divide(records, (layout ??= await this.#cluster.layout(topic)));
      } catch (thrown) {
        const error = asFault(thrown);
        // A broker that has just started may not know of a topic yet.
        const next = error.failure.retryable || error.code === TOPIC_MISSING ? 'retry' : 'stop';
        const failure: WriteFailure = { kind: 'unsent', next, error };
        fail(partitionWrite(this, -1, [...records]), failure);
        return [];
      }
    })();
    const send = (writes: PartitionWrite[]): Promise<void> => this.#send(writes, layout!);
    if (this.#enlistment) this.#enlistment.run(topic, dividing, send);
    else void dividing.then(send);
  }

  #divide(records: readonly Outgoing[], { leaders }: TopicLayout): PartitionWrite[] {
    const fixed = this.#plan.partition;
    if (fixed !== undefined) return [partitionWrite(this, Math.min(fixed, leaders.length - 1), [...records])];

    const writes = new Map<number, PartitionWrite>();
    let sticky = 0;
    let stickyRoom = 0;
    for (const record of records) {
      let partition: number;
      if (record.key === undefined) {
        if (stickyRoom <= 0) [sticky, stickyRoom] = [this.#nextSticky(leaders), STICKY_BYTES];
        stickyRoom -= record.maxBytes;
        partition = sticky;
      } else {
        partition = partitionOf(record.key, leaders.length);
      }
      const write = writes.get(partition);
      if (write) write.records.push(record);
      else writes.set(partition, partitionWrite(this, partition, [record]));
    }
    return [...writes.values()];
  }

  #nextSticky(leaders: TopicLayout['leaders']): number {
    for (let tried = 0; tried < leaders.length; tried++) {
      this.#sticky = (this.#sticky + 1) % leaders.length;
      if (leaders[this.#sticky]) break;
    }
    return this.#sticky;
  }

  async #send(writes: PartitionWrite[], layout: TopicLayout): Promise<void> {
    const byLeader = groupBy(writes, (write) => layout.leaders[write.partition]);
    await Promise.all(
      [...byLeader].map(async ([leader, theirs]) => {
        // A transaction's batches are numbered, and it sends one write at a time.
        if (!leader || this.#enlistment) return sendTo(this.#cluster, this.#target, leader, theirs);
        queueOf(this.#cluster, this.#target.crc32c, leader).add(theirs);
      }),
    );
  }

  codecFor(records: readonly Outgoing[]): number {
    const { copies, maxBatchBytes } = this.#plan;
    return this.#cluster.settings.codec || (copies && estimateBatch(records) > maxBatchBytes ? CODEC_NUMBERS.gzip : 0);
  }
}

function partitionWrite(outlet: Outlet, partition: number, records: Outgoing[]): PartitionWrite {
  return { outlet, partition, records, compressed: undefined, sequence: undefined, outcome: undefined };
}
