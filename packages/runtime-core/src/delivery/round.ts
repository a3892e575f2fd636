import { Fifo } from '../fifo.js';
import type { Intake } from './intake.js';

/** The most attempts that an intake starts before the next has its turn. */
const MAX_RUN = 64;

/** The intakes that may have something to start, in the order of their turns. */
export class Round {
  readonly #line = new Fifo<Intake>();
  #run = 0;

  get size(): number {
    return this.#line.size;
  }

  get current(): Intake | undefined {
    return this.#line.peek();
  }

  join(intake: Intake): void {
    if (intake.active) return;
    intake.active = true;
    this.#line.push(intake);
  }

  /** The current intake has nothing to start. */
  dismiss(): void {
    this.#run = 0;
    this.#line.shift()!.active = false;
  }

  /** The current intake has started an attempt, and goes to the back unless it may stay for another. */
  served(mayStay: boolean): void {
    if (mayStay && ++this.#run < MAX_RUN) return;
    this.#run = 0;
    this.#line.push(this.#line.shift()!);
  }
}
