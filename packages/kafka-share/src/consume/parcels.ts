import {
  BATCH,
  loadCodec,
  MAX_DECOMPRESSED_BYTES,
  readInt64Rounded,
  RecordCursor,
  splitBatches,
  type Batch,
  type Crc32c,
  type TopicPartition,
} from '@waybill/kafka/internal';
import type { Acquired, Range } from '../protocol/session.js';
import { LockedRecord } from './locks.js';

/** The locked records of one batch, not yet decoded. */
export interface Parcel {
  batch: Batch;
  readonly ranges: readonly Acquired[];
}

export interface Sorted {
  readonly parcels: Parcel[];
  /** Locked offsets that hold nothing to deliver: markers of transactions, and what compaction removed. */
  readonly gaps: Range[];
  readonly unreadable: { readonly ranges: Range[]; readonly reason: string }[];
}

const LENGTH_END = BATCH.length + 4;

/** Accounts for every locked offset of a reply. The broker has left out those of aborted transactions. */
export function sortFetched(bytes: Buffer, acquired: readonly Acquired[], crc32c: Crc32c): Sorted {
  const sorted: Sorted = { parcels: [], gaps: [], unreadable: [] };
  const left = acquired.toSorted((a, b) => b.first - a.first);
  const cutBefore = (end: number): Acquired[] => {
    const cut: Acquired[] = [];
    while (left.length > 0 && left.at(-1)!.first < end) {
      const range = left.pop()!;
      cut.push({ ...range, last: Math.min(range.last, end - 1) });
      if (range.last >= end) left.push({ ...range, first: end });
    }
    return cut;
  };
  const leave = (ranges: Range[], reason: string | undefined): void => {
    if (reason === undefined) for (const range of ranges) sorted.gaps.push(range);
    else if (ranges.length > 0) sorted.unreadable.push({ ranges, reason });
  };

  // Batch by batch, so that a bad one costs no other its delivery.
  let defect: string | undefined;
  for (let at = 0, size; left.length > 0 && at + LENGTH_END <= bytes.length; at += size) {
    size = LENGTH_END + bytes.readUInt32BE(at + BATCH.length);
    if (at + size > bytes.length) break;
    const split = splitBatches(bytes.subarray(at, at + size), 0, [], crc32c);
    if (split.defect === undefined) {
      leave(cutBefore(readInt64Rounded(bytes, at)), defect);
      const [batch] = split.batches;
      const ranges = cutBefore(split.nextOffset);
      if (batch && ranges.length > 0) sorted.parcels.push({ batch, ranges });
      else leave(ranges, undefined);
    }
    defect = split.defect;
  }
  leave(cutBefore(Infinity), defect ?? 'the broker did not send it');
  return sorted;
}

export async function decompress(parcel: Parcel): Promise<void> {
  const { batch } = parcel;
  if (batch.codec === 0) return;
  const plain = await (await loadCodec(batch.codec)).decompress(batch.records, MAX_DECOMPRESSED_BYTES);
  parcel.batch = { ...batch, codec: 0, records: Buffer.from(plain.buffer, plain.byteOffset, plain.length) };
}

const cursor = new RecordCursor();

/** The batch must be decompressed. It throws on a malformed record. */
export function unpack({ batch, ranges }: Parcel, at: TopicPartition): { records: LockedRecord[]; gaps: Range[] } {
  const records: LockedRecord[] = [];
  const gaps: Range[] = [];
  let offset = -1;
  const advance = (): void => {
    if (cursor.more) cursor.next();
    else cursor.offset = Infinity;
    if (cursor.offset <= offset) throw new Error('its offsets do not ascend');
    offset = cursor.offset;
  };
  cursor.open(batch);
  try {
    for (const { first, last, deliveries } of ranges) {
      for (let next = first; next <= last; next = offset + 1) {
        // oxlint-disable-next-line no-unmodified-loop-condition
        while (offset < next) advance();
        if (offset > next) gaps.push({ first: next, last: Math.min(offset - 1, last) });
        if (offset > last) break;
        const record = new LockedRecord(at.topic, at.partition, cursor);
        records.push(deliveries > 1 ? Object.assign(record, { redelivered: true }) : record);
      }
    }
  } finally {
    cursor.close();
  }
  return { records, gaps };
}

export function countOffsets(ranges: readonly Range[]): number {
  return ranges.reduce((sum, { first, last }) => sum + last - first + 1, 0);
}
