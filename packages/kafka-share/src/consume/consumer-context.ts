import type { MessagingError } from '@waybill/core-api';
import type { GroupPlan } from '@waybill/kafka/internal';
import type { ConsumerListener } from '@waybill/transport-spi';
import type { Requeue } from './requeue.js';

/** A leader that moves costs a failure or two, and is no news. */
const QUIET_FAILURES = 3;

/** What all the parts of one consumer share. */
export interface ConsumerContext {
  readonly plan: GroupPlan;
  readonly listener: Pick<ConsumerListener, 'assigned' | 'available' | 'lost'>;
  readonly maxHandling: number;
  readonly requeue: Requeue;
  /** Sets or clears the problem of one part. */
  readonly report: (from: object, problem: MessagingError | undefined) => void;
}

export function isNews(fault: MessagingError, failuresInARow: number): boolean {
  return !fault.failure.retryable || failuresInARow >= QUIET_FAILURES;
}
