import { createHash } from 'node:crypto';
import { MAX_TIMER_MS, toMessageId } from '@waybill/core-api';
import type { InboxClaim, InboxEntry, InboxRequest, InboxScope } from '@waybill/reliability-api';

const CLAIMS: Readonly<Record<string, InboxClaim>> = { n: 'new', d: 'duplicate', o: 'too-old' };

const sha256 = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Stored rows depend on this, and on `keyOf`. */
export function groupId({ destination, group }: InboxScope): bigint {
  return sha256(`${destination}\n${group}`).readBigInt64BE();
}

function keyOf({ messageId, idempotencyKey }: InboxEntry): string {
  return idempotencyKey === undefined ? toMessageId(messageId) : sha256(idempotencyKey).toString('hex', 0, 16);
}

export interface ClaimStatement {
  /** It has no parameters, so that it can share a round trip with `BEGIN`. All that it quotes is numbers and UUIDs. */
  readonly sql: string;
  read(value: string): InboxClaim[];
}

export function claimStatement(schema: string, group: bigint, { entries, deadlineMs }: InboxRequest): ClaimStatement {
  // Past the deadline, so that the handler's own timeout is what gets reported.
  const timeoutMs = Math.min(Math.max(Math.ceil(deadlineMs - Date.now()), 0) + 1000, MAX_TIMER_MS);
  const sorted = entries
    .map((entry, index) => ({ index, key: keyOf(entry), due: entry.forced ? Infinity : entry.dueAtMs / 1000 }))
    .sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0));
  const keys = sorted.map(({ key }) => key).join();
  const dues = sorted.map(({ due }) => (due === Infinity ? 'null' : due)).join();
  const earliest = sorted.reduce((least, { due }) => Math.min(least, due), Infinity);
  return {
    sql: `call ${schema}.inbox_claim('${group}', '{${keys}}', '{${dues}}', '${earliest}', '${timeoutMs}', '')`,
    read(value) {
      const claims = sorted.map((): InboxClaim => 'duplicate');
      sorted.forEach(({ index }, place) => (claims[index] = CLAIMS[value[place]!]!));
      return claims;
    },
  };
}
