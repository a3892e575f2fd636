import type { MessagingError } from '@waybill/core-api';
import type { GroupPlan } from '@waybill/kafka/internal';
import type { Consumer, ConsumerListener } from '@waybill/transport-spi';
import type { Requeue } from '../consume/requeue.js';
import { salvaging } from '../consume/salvage.js';
import { Member } from './member.js';

/**
 * A consumer is two members of the group: one for the main topic, and one for the group's own. Kafka evens out the
 * partitions of all the topics of a subscription together, so with one member the idle retry tiers would count as a
 * consumer's share, and leave it none of the main topic.
 */
export function consumeShares(
  plan: GroupPlan,
  requeue: Requeue,
  notesTopic: string,
  listener: ConsumerListener,
): Consumer {
  const subscriptions = [[plan.mainTopic], plan.topics.filter((topic) => topic !== plan.mainTopic)];
  const problems = new Map<object, MessagingError>();
  let joining = subscriptions.length;
  let reported: string | undefined;
  let closing: Promise<void> | undefined;

  function report(from: object, problem: MessagingError | undefined): void {
    if (problem) problems.set(from, problem);
    else problems.delete(from);
    const [first] = problems.values();
    const text = first?.message ?? '';
    if ((joining > 0 && !first) || text === reported || closing || plan.cluster.signal.aborted) return;
    reported = text;
    listener.status(first);
  }

  const toEngine = { plan, listener, maxHandling: listener.maxHandling, requeue, report };
  const context = { ...toEngine, listener: salvaging(toEngine, notesTopic) };
  const members = subscriptions.map((topics) => new Member(context, topics, () => joining--));
  return { close: () => (closing ??= Promise.all(members.map((member) => member.leave())).then(() => {})) };
}
