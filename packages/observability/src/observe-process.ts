import { ROOT_CONTEXT, SpanKind, SpanStatusCode, trace, type Context, type Tracer } from '@opentelemetry/api';
import type { Delivery, FailureDescriptor, Place } from '@waybill/core-api';
import { messageAttributes, operationLabels, positionAttributes, withError } from './attributes.js';
import type { Instruments } from './instruments.js';
import { contextOf, spanContextIn } from './propagation.js';

export interface Processing {
  /** For the handler to run in. */
  readonly context: Context;
  returned(value: unknown): void;
  threw(thrown: unknown): void;
}

/** A handler's codes and error names are its own to invent, so a metric gets only `type`, which is one of five. */
interface Trouble {
  readonly type: string;
  readonly code?: string | undefined;
}

const FAILING_RESULTS: ReadonlyMap<unknown, string> = new Map([
  ['Retry', 'RETRY'],
  ['DeadLetter', 'DEAD_LETTER'],
  ['Reject', 'REJECT'],
]);

/** One message continues its producer's trace. A batch starts its own, and links to each. */
export function observeProcess(
  tracer: Tracer,
  instruments: Instruments,
  place: Place,
  deliveries: readonly Delivery[],
): Processing {
  const { envelope, metadata, context: delivery } = deliveries[0]!;
  const labels = operationLabels(place, 'process', 'process', metadata.group);
  const alone = deliveries.length === 1;
  // On Node 20, each property that follows a spread takes about a microsecond.
  const attributes = alone
    ? Object.assign(messageAttributes(envelope), labels, positionAttributes(place, metadata.position), {
        'waybill.attempt': metadata.attempt,
      })
    : { 'messaging.batch.message_count': deliveries.length, ...labels };
  const links = deliveries.flatMap((each) => {
    const context = spanContextIn(each.envelope.trace);
    return context ? { context, attributes: messageAttributes(each.envelope) } : [];
  });
  const parent = alone ? contextOf(envelope.trace) : ROOT_CONTEXT;
  const span = tracer.startSpan(`process ${place.address}`, { kind: SpanKind.CONSUMER, attributes, links }, parent);
  instruments.consumed.add(deliveries.length, labels);
  const startedAt = performance.now();

  function end(found: Trouble | undefined): void {
    const trouble = delivery.isExpired() ? { type: 'HANDLER_TIMEOUT' } : found;
    instruments.processDuration.record((performance.now() - startedAt) / 1000, withError(labels, trouble?.type));
    if (trouble) {
      span.setAttributes({ 'error.type': trouble.type, 'waybill.error.code': trouble.code });
      span.setStatus({ code: SpanStatusCode.ERROR });
    }
    span.end();
  }

  return {
    context: trace.setSpan(parent, span),
    returned: (value) => end(troubleIn(value)),
    // The text and stack of the error may quote the payload, so they go to the service's log alone.
    threw: (thrown) => end({ type: 'HANDLER_THREW', code: thrown instanceof Error ? thrown.name : undefined }),
  };
}

/** Of a batch's results, the first that is not a success. */
function troubleIn(returned: unknown): Trouble | undefined {
  const results = (Array.isArray(returned) ? returned : [returned]) as (
    { kind?: unknown; failure?: FailureDescriptor } | undefined
  )[];
  for (const result of results) {
    const type = FAILING_RESULTS.get(result?.kind);
    if (type) return { type, code: result?.failure?.code };
  }
  return undefined;
}
