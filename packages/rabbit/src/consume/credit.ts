import type { OpenChannel } from '../connection/link.js';
import { addConsumer } from './deliveries.js';
import type { ReadAhead } from './read-ahead.js';

export const REVIEW_INTERVAL_MS = 100;
const REVIEWS_BEFORE_SHRINKING = 10;

/** How a source has fared since the last review. */
export interface Demand {
  readonly finished: number;
  /** Delivered, and not taken by the engine. */
  readonly waiting: number;
  readonly unacked: number;
  /** Whether the engine has asked for more than there was. */
  readonly hungry: boolean;
}

/** How many messages the broker may send on one channel. A quorum queue fixes that for each consumer when it starts. */
export interface Credit {
  start(): Promise<unknown>;
  /** `giveBack` requeues the waiting records. */
  review?(demand: Demand, giveBack: () => void): Promise<void>;
}

/**
 * A single active consumer gets the whole window, so that a stuck key delays no other. Two things would reorder:
 *
 * - A cancel. The next in line would get later messages while this one still holds earlier ones.
 * - Less credit than the last consumer had. A returned message queues behind those returned before it, so whoever comes
 *   next must take all of them at once.
 */
export function orderedCredit(open: OpenChannel, queue: string, readAhead: ReadAhead): Credit {
  // One more shows that the queue is not empty.
  return { start: () => addConsumer(open, queue, readAhead.orderedWindow + 1) };
}

/** A competing consumer's credit follows its pace. It grows by further consumers on the channel, which pauses nothing. */
export function competingCredit(open: OpenChannel, queue: string, readAhead: ReadAhead, maxHandling: number): Credit {
  let tags: string[] = [];
  let credit = 0;
  let idleReviews = 0;

  async function growTo(wanted: number): Promise<void> {
    const more = wanted - credit;
    credit = wanted;
    tags.push(await addConsumer(open, queue, more));
  }

  return {
    start: () => growTo(readAhead.fairShare(maxHandling, 0)),
    async review({ finished, waiting, unacked, hungry }, giveBack) {
      const share = readAhead.fairShare(maxHandling, finished);
      // Records that the engine keeps for long use up credit, and must not starve the rest.
      const starved = hungry && unacked >= credit;
      const wanted = starved ? Math.min(readAhead.most, Math.max(share, 2 * credit)) : share;
      if (starved ? wanted > credit : wanted >= 2 * credit) return growTo(wanted);

      idleReviews = credit > share && waiting > 4 * share ? idleReviews + 1 : 0;
      if (idleReviews < REVIEWS_BEFORE_SHRINKING) return;
      for (const tag of tags) await open.link.ask(open.channel.cancel(tag));
      [tags, credit, idleReviews] = [[], 0, 0];
      giveBack();
      await growTo(share);
    },
  };
}
