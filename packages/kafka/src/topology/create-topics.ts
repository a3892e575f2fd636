import { brokerFault } from '../cluster/broker-errors.js';
import type { Calls } from '../cluster/calls.js';
import type { Cluster } from '../cluster/cluster.js';
import { REQUEST_TIMEOUT_MS } from '../cluster/connection.js';

type NewTopic = Calls['CreateTopics']['request']['topics'][number];
type Answer = Calls['CreateTopics']['reply']['topicErrors'][number];

interface Order {
  readonly topic: NewTopic;
  readonly resolve: (answer: Answer) => void;
  readonly reject: (error: unknown) => void;
}

/** A controller refuses a whole request that makes over 10,000 records: one for each topic, partition and setting. */
const MAX_RECORDS = 1000;

const queues = new WeakMap<Cluster, Order[]>();

/** A controller takes about as long over many topics as over one, so those asked for during a request share the next. */
export function createTopic(cluster: Cluster, topic: NewTopic): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const order = { topic, resolve, reject };
    const queue = queues.get(cluster);
    if (queue) queue.push(order);
    else void work(cluster, [order]);
  });
}

async function work(cluster: Cluster, queue: Order[]): Promise<void> {
  queues.set(cluster, queue);
  while (queue.length > 0) {
    const orders = queue.splice(0, countThatFit(queue));
    try {
      const answers = await ask(
        cluster,
        orders.map(({ topic }) => topic),
      );
      for (const { topic, resolve } of orders) resolve(answers.find((answer) => answer.topic === topic.topic)!);
    } catch (error) {
      // Those that wait would meet the same broker, each after the timeout of the one before.
      for (const { reject } of [...orders, ...queue.splice(0)]) reject(error);
    }
  }
  queues.delete(cluster);
}

/** A name that stands twice in a request is refused both times. */
function countThatFit(queue: readonly Order[]): number {
  const names = new Set<string>();
  let records = 0;
  for (const { topic } of queue) {
    records += 1 + topic.numPartitions + topic.configEntries.length;
    if (names.size > 0 && (records > MAX_RECORDS || names.has(topic.topic))) break;
    names.add(topic.topic);
  }
  return names.size;
}

async function ask(cluster: Cluster, topics: NewTopic[]): Promise<Answer[]> {
  const [controller] = cluster.brokers;
  if (!controller) throw brokerFault(41, 'create a topic');
  const connection = await cluster.control.connect(controller);
  const request = { topics, validateOnly: false, timeout: REQUEST_TIMEOUT_MS - 5000 } as const;
  return (await connection.call('CreateTopics', request)).topicErrors;
}
