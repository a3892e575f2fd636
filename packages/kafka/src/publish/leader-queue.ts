import { unavailable } from '../cluster/faults.js';
import { failUnsent, type PartitionWrite } from './produce.js';

/** A broker serves one request of a connection at a time. The second is there so that it never waits for us. */
const REQUESTS_IN_FLIGHT = 2;
/** More may follow so soon after the oldest, as the parts of a large batch do, which then overlap with its encoding. */
export const BURST = { requests: 4, withinMs: 10 } as const;
/** What has waited longer goes back to the engine, whose next try may find another leader. */
const MAX_WAIT_MS = 1000;
/** After a merged batch is refused, writes go alone for so long, so that the engine can find the record to blame. */
const APART_MS = 5000;
/** A request takes no more once it holds this much, which is far below the broker's `socket.request.max.bytes`. */
const FULL_REQUEST_BYTES = 2 * 1024 * 1024;

interface Waiting {
  readonly write: PartitionWrite;
  readonly since: number;
}

const bytesOf = ({ records }: PartitionWrite): number => records.reduce((sum, { maxBytes }) => sum + maxBytes, 0);

/**
 * The writes to one leader, of all topics. While it is busy they wait here, unsent, and merge. On the socket they would
 * queue up faster than a slow leader serves them, until every publish timed out.
 */
export class LeaderQueue {
  readonly #leader: string;
  readonly #send: (writes: PartitionWrite[]) => Promise<void>;
  readonly #onOverdue: (writes: PartitionWrite[]) => void;
  #waiting: Waiting[] = [];
  /** When each request that is out was made, oldest first. */
  readonly #inFlight: number[] = [];
  #mergeFrom = 0;

  /** `send` makes one request, and never rejects. */
  constructor(
    leader: string,
    send: (writes: PartitionWrite[]) => Promise<void>,
    onOverdue: (writes: PartitionWrite[]) => void,
  ) {
    this.#leader = leader;
    this.#send = send;
    this.#onOverdue = onOverdue;
  }

  /** Each write is for another partition. */
  add(writes: PartitionWrite[]): void {
    if (this.#waiting.length === 0 && this.#hasRoom()) return void this.#request(writes);
    const since = performance.now();
    for (const write of writes) this.#waiting.push({ write, since });
    this.#advance();
  }

  #hasRoom(): boolean {
    const { length } = this.#inFlight;
    if (length < REQUESTS_IN_FLIGHT) return true;
    return length < BURST.requests && performance.now() - this.#inFlight[0]! < BURST.withinMs;
  }

  async #request(writes: PartitionWrite[]): Promise<void> {
    const madeAt = performance.now();
    this.#inFlight.push(madeAt);
    await this.#send(writes);
    this.#inFlight.splice(this.#inFlight.indexOf(madeAt), 1);
    if (writes.some(({ merged, outcome }) => merged && outcome === 'refused')) {
      this.#mergeFrom = performance.now() + APART_MS;
    }
    if (this.#waiting.length > 0) this.#advance();
  }

  #advance(): void {
    while (this.#waiting.length > 0 && this.#hasRoom()) void this.#request(this.#gather());
    const cutOff = performance.now() - MAX_WAIT_MS;
    const overdue = this.#waiting.splice(0, this.#waiting.findLastIndex(({ since }) => since < cutOff) + 1);
    if (overdue.length === 0) return;
    const error = unavailable(`Kafka at ${this.#leader} has not answered earlier writes for ${MAX_WAIT_MS} ms.`);
    const writes = overdue.map(({ write }) => write);
    failUnsent(writes, error);
    this.#onOverdue(writes);
  }

  /** Takes one batch for each partition, from the front. */
  #gather(): PartitionWrite[] {
    const mayMerge = performance.now() >= this.#mergeFrom;
    const batches = new Map<string, { write: PartitionWrite; bytes: number }>();
    let total = 0;
    this.#waiting = this.#waiting.filter(({ write }) => {
      if (total >= FULL_REQUEST_BYTES) return true;
      const { outlet, partition } = write;
      const name = `${outlet.topic}/${partition}`;
      const bytes = bytesOf(write);
      const batch = batches.get(name);
      if (!batch) {
        batches.set(name, { write, bytes });
        total += bytes;
        return false;
      }
      // Once one does not fit, none behind it does, so the partition keeps its order.
      batch.bytes += outlet === batch.write.outlet ? bytes : Infinity;
      if (!mayMerge || batch.bytes > outlet.maxWriteBytes) return true;
      total += bytes;
      for (const record of write.records) batch.write.records.push(record);
      batch.write.merged = true;
      return false;
    });
    return [...batches.values()].map(({ write }) => write);
  }
}
