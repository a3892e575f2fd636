import type { Scope } from '../case.js';
import type { Site, Variant } from './variant.js';
import { defineWorkload, type Figure, type Workload } from './workload.js';

const sites = () => import('./create-site.js');
const traffic = () => import('./traffic.js');
const commands = () => import('./commands.js');
const outbox = () => import('./outbox.js');
const sweep = () => import('./sweep.js');

const createSite = async (scope: Scope, variant: Variant = {}, cluster?: string[]): Promise<Site> =>
  (await sites()).createSite(scope, variant, cluster);

const KIB = 1024;

/** Each is published, 256 in flight, and then consumed. */
const TRAFFIC: [name: string, work: string, size: number, variant: Variant][] = [
  ['kafka/usual', '512 bytes over 1,000 keys, in order, on 6 partitions', 20_000, {}],
  ['kafka/50-bytes', 'Payloads of 50 bytes', 20_000, { bytes: 50 }],
  ['kafka/10-kib', 'Payloads of 10 KiB', 2000, { bytes: 10 * KIB }],
  ['kafka/200-kib', 'Payloads of 200 KiB', 150, { bytes: 200 * KIB }],
  ['kafka/hot-key', 'One key', 20_000, { keys: 1 }],
  ['kafka/million-keys', 'A key for each message', 100_000, { keys: Number.MAX_SAFE_INTEGER }],
  ['kafka/1-partition', 'One partition', 20_000, { partitions: 1 }],
  ['kafka/200-partitions', '200 partitions', 20_000, { partitions: 200 }],
  ['kafka/100-destinations', '100 destinations of one partition', 5000, { destinations: 100, partitions: 1 }],
  ['kafka/batch', 'A batch handler', 20_000, { handler: 'batch' }],
  ['kafka/manual', 'A manual handler', 20_000, { handler: 'manual' }],
  ['kafka/retry-in-place', 'A tenth is retried once, after 10 ms, in order', 20_000, { handler: 'retrying' }],
  ['kafka/retry-by-broker', 'The same with no order', 20_000, { handler: 'retrying', unordered: true }],
  ...(['gzip', 'snappy', 'lz4', 'zstd'] as const).map((compression): (typeof TRAFFIC)[number] => [
    `kafka/${compression}`,
    `Compressed with ${compression}`,
    10_000,
    { compression },
  ]),
  ['kafka/tracing', "Every span and metric recorded by OpenTelemetry's SDK", 10_000, { traced: true }],
  ['kafka/encryption', 'Encrypted payloads', 10_000, { encrypted: true }],
  ['kafka/cluster', 'Three nodes on this machine, with three replicas', 10_000, { cluster: true }],
  ['rabbit/usual', '512 bytes over 1,000 keys, in order, on one quorum queue', 5000, { rabbit: true }],
  ['rabbit/200-kib', 'Payloads of 200 KiB', 100, { rabbit: true, bytes: 200 * KIB }],
  ['rabbit/hot-key', 'One key, and so one publish in flight', 300, { rabbit: true, keys: 1 }],
  ['rabbit/batch', 'A batch handler', 5000, { rabbit: true, handler: 'batch' }],
  ['rabbit/manual', 'A manual handler', 5000, { rabbit: true, handler: 'manual' }],
];

const deadLetters = (name: string, size: number, variant: Variant): Workload =>
  defineWorkload<Site>({
    name,
    work: 'Every message is dead-lettered, then listed and redriven from the command line',
    size,
    prepare: (scope) => createSite(scope, { ...variant, handler: 'dead-lettering' }),
    run: async (site, count) => (await commands()).deadLetters(site, count),
  });

const onDatabase = async (scope: Scope) => ({
  ...(await createSite(scope)),
  ...(await (await import('../postgres/database.js')).createSchema(scope, (await scope.service('postgres')).url)),
});

const ofDestinations = {
  counts: 'destinations',
  prepare: (scope: Scope, destinations: number) => createSite(scope, { destinations, partitions: 1 }),
};

const sinceProcessStart = (): Figure => ({ value: performance.now(), unit: 'ms' });

export const WORKLOADS: Workload[] = [
  ...TRAFFIC.map(([name, work, size, variant]) =>
    defineWorkload<Site, string[] | undefined>({
      name,
      work,
      size,
      setUp: async (scope) => variant.cluster && (await sites()).startCluster(scope),
      prepare: (scope, _, cluster) => createSite(scope, variant, cluster),
      run: async (site, count) => (await traffic()).publishThenConsume(site, count),
    }),
  ),
  deadLetters('kafka/dead-letters', 10_000, {}),
  deadLetters('rabbit/dead-letters', 2000, { rabbit: true }),
  defineWorkload({
    name: 'outbox/add',
    work: 'One call a message: on ten connections, and then all in turn on one',
    size: 1000,
    prepare: onDatabase,
    run: async (input, count) => (await outbox()).addOneByOne(input, count),
  }),
  defineWorkload({
    name: 'outbox/backlog',
    work: 'One call for all, which then go through Kafka to a handler',
    size: 10_000,
    prepare: onDatabase,
    run: async (input, count) => (await outbox()).addManyThenRelay(input, count),
  }),
  defineWorkload<Site>({
    name: 'claim-check/files',
    work: 'Expired payloads in a directory',
    size: 2000,
    counts: 'objects',
    prepare: (scope) => createSite(scope),
    run: async (site, count) => (await sweep()).sweepFiles(site, count),
  }),
  defineWorkload({
    name: 'claim-check/s3',
    work: 'Expired payloads in a bucket',
    size: 200,
    counts: 'objects',
    prepare: async (scope) => ({
      ...(await createSite(scope)),
      ...(await (await import('../claim-check/server.js')).createSite(scope)),
    }),
    run: async (site, count) => (await sweep()).sweepBucket(site, count),
  }),
  defineWorkload<Site>({
    name: 'cli/file',
    work: 'A file of JSON Lines, to Kafka',
    size: 20_000,
    prepare: (scope) => createSite(scope),
    run: async (site, count) => (await commands()).publishFile(site, count),
  }),
  defineWorkload<Site>({
    name: 'cli/start',
    work: 'A whole command that needs no server, with a config in TypeScript',
    size: 1,
    ...ofDestinations,
    run: async (site) => (await commands()).startCommand(site),
  }),
  defineWorkload<Site>({
    name: 'process/start',
    work: "From Node's start until Waybill, Kafka and zod are imported, and until the first publish is confirmed",
    size: 1,
    ...ofDestinations,
    async run(site) {
      const [{ publish, withMessaging }] = await Promise.all([traffic(), import('@waybill/kafka')]);
      return {
        import: sinceProcessStart(),
        'first publish': await withMessaging(site, (messaging) => publish(messaging, site, 1).then(sinceProcessStart)),
      };
    },
  }),
  defineWorkload<Site>({
    name: 'process/idle',
    work: 'A new group on each Kafka destination, and then no traffic',
    size: 10,
    ...ofDestinations,
    run: async (site, destinations) => (await traffic()).subscribeThenIdle(site, destinations),
  }),
];
