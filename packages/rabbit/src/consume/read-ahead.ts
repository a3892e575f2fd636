import type { GroupRoute } from '@waybill/transport-spi';

const MAX_PREFETCH = 0xffff;
/** More than this ahead of the handlers makes no queue faster. */
const MAX_LEAD = 2000;
/** The broker loads all that a prefetch allows at once. This bounds that for an ordered queue, whatever it holds. */
const MAX_BURST_BYTES = 2 * 1024 ** 3;

/** How far to read ahead on one queue. AMQP limits only the count. */
export class ReadAhead {
  /** The most bytes to keep in memory that the engine has not taken. */
  readonly budgetBytes: number;
  /** The most messages that the engine can have unfinished on an ordered queue. It depends on the profile alone. */
  readonly orderedWindow: number;
  readonly #group: GroupRoute;
  readonly #maxPayloadBytes: number;
  #typicalBytes: number | undefined;

  /** `queues` is the number that share the group's window. */
  constructor(group: GroupRoute, maxPayloadBytes: number, queues: number) {
    this.#group = group;
    this.#maxPayloadBytes = maxPayloadBytes;
    this.budgetBytes = group.window.bytes / queues;
    this.orderedWindow = Math.min(
      group.window.messages,
      MAX_PREFETCH - 1,
      Math.floor(MAX_BURST_BYTES / maxPayloadBytes),
    );
  }

  /** The engine's window, or as many messages like the recent ones as fit the budget. */
  get most(): number {
    const fitting = Math.floor(this.budgetBytes / Math.max(this.#typicalBytes ?? this.#maxPayloadBytes, 1));
    return Math.min(this.#group.window.messages + 1, MAX_PREFETCH, Math.max(fitting, 1));
  }

  /** Enough to keep the handlers busy at their recent pace, and no more, so that other consumers get the rest. */
  fairShare(maxHandling: number, recentlyFinished: number): number {
    return Math.min(2 * maxHandling + Math.min(recentlyFinished, MAX_LEAD), this.most);
  }

  saw(bytes: number): void {
    const typical = this.#typicalBytes ?? bytes;
    this.#typicalBytes = typical + (bytes - typical) / 64;
  }
}
