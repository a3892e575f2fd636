import { KafkaRecord } from '@waybill/kafka/internal';
import type { InboundRecord } from '@waybill/transport-spi';

/** The offsets of records that were decoded together, with `GONE` for each that has been let go. */
interface Page {
  readonly offsets: number[];
  left: number;
}

const GONE = -1;
const NO_PAGE: Page = { offsets: [], left: 0 };

export class LockedRecord extends KafkaRecord {
  page: Page = NO_PAGE;
  line = 0;
}

/**
 * The offset at which each decoded record is locked, which a requeued record's position does not show. A record
 * carries its place here, since a hash table of all records costs a seventh of a quick consumer's time.
 */
export class Locks {
  readonly #pages = new Set<Page>();

  get isEmpty(): boolean {
    return this.#pages.size === 0;
  }

  /** Notes the positions as they are now. */
  add(records: readonly LockedRecord[]): void {
    if (records.length === 0) return;
    const page = { offsets: records.map(({ position }) => position.offset), left: records.length };
    records.forEach((record, line) => {
      record.page = page;
      record.line = line;
    });
    this.#pages.add(page);
  }

  has(record: InboundRecord): record is LockedRecord {
    return record instanceof LockedRecord && this.#pages.has(record.page) && record.page.offsets[record.line] !== GONE;
  }

  /** Gives its offset, unless it was let go before. */
  remove(record: InboundRecord): number | undefined {
    if (!this.has(record)) return undefined;
    const { page, line } = record;
    const offset = page.offsets[line];
    page.offsets[line] = GONE;
    if (--page.left === 0) this.#pages.delete(page);
    return offset;
  }

  offsets(): number[] {
    return [...this.#pages].flatMap(({ offsets }) => offsets.filter((offset) => offset !== GONE));
  }

  clear(): void {
    this.#pages.clear();
  }
}
