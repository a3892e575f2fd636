const EVERY_MS = 1000;
/** A timer that is this late shows that the process was frozen, and so may be on another network by now. */
const LATE_MS = 2500;

/** Counts the times that the process was frozen, on one timer that runs while anyone holds it. */
class Pulse {
  #holders = 0;
  #timer: NodeJS.Timeout | undefined;
  #awakeAt = 0;
  #freezes = 0;

  hold(): void {
    if (this.#holders++ > 0) return;
    this.#awakeAt = Date.now();
    this.#timer = setInterval(() => {
      const now = Date.now();
      this.#freezes = this.freezes(now);
      this.#awakeAt = now;
    }, EVERY_MS).unref();
  }

  release(): void {
    if (--this.#holders === 0) clearInterval(this.#timer);
  }

  /** By the wall clock, because the monotonic one may stand still while the machine is suspended. */
  freezes(now: number): number {
    return this.#freezes + (now - this.#awakeAt < LATE_MS ? 0 : 1);
  }
}

export const pulse: Pulse = new Pulse();
