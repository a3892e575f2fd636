import { setTimeout as sleep } from 'node:timers/promises';

// V8 collects the garbage of start-up once, 8 seconds in or later. A short timing would take that for a steady cost.
const SETTLE_MS = 11_000;
const TIMED_MS = 20_000;

export const IDLE_MS: number = SETTLE_MS + TIMED_MS;

/** The percentage of a core that this process uses while it waits. */
export async function idleShare(scale: number): Promise<number> {
  await sleep(SETTLE_MS * scale);
  const startedAt = performance.now();
  const before = process.cpuUsage();
  await sleep(TIMED_MS * scale);
  const { user, system } = process.cpuUsage(before);
  return (100 * (user + system)) / 1000 / (performance.now() - startedAt);
}
