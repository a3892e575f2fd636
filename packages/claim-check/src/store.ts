import type { Body, ByteStream } from '@waybill/core-api';

export interface StoredObject {
  readonly sizeBytes: number;
  /** A reader leaves the chunks as they are. A broken connection is an error here, never an early end. */
  readonly body: ByteStream;
  /** Frees the socket or file, whether or not the body was read. It is called once, and never rejects. */
  close(): Promise<void>;
}

export interface RemovalFailure {
  readonly key: string;
  /** The store's own name for the error, such as `AccessDenied`. */
  readonly reason: string;
}

/**
 * Holds bytes under keys, and knows nothing of messages or expiry. A key is a path such as `a/b/c`, relative
 * to the store's own prefix, and is written only once. When the signal aborts, a call stops and frees what it holds.
 *
 * Whatever a call throws counts as an outage. Only the code or name of the error is shown, unless it comes from
 * `storeUnavailable`.
 */
export interface ClaimCheckStore {
  /**
   * Resolves once the whole object is durable and can be read. A stream's chunk may be overwritten as soon as the next
   * is asked for. If the stream throws, so does this, with the same error, and it leaves no object.
   * Bytes may come with their `sha256` in hex, for a store that would otherwise have to hash them again.
   */
  put(key: string, body: Body, signal: AbortSignal, sha256?: Promise<string>): Promise<void>;
  /** Undefined only on proof that the object is absent. A refusal, or a missing bucket, is an error. */
  get(key: string, signal: AbortSignal): Promise<StoredObject | undefined>;
  /** The copy is as durable as a `put`, and outlives the original. */
  copy(from: string, to: string, sizeBytes: number, signal: AbortSignal): Promise<void>;
  /** Every key under a folder such as `a/b`, at any depth and in any order, in pages of at most 1,000. */
  list(folder: string, signal: AbortSignal): AsyncIterable<readonly string[]>;
  /** Removes at most 1,000 objects, and returns those that it could not. An absent one counts as removed. */
  remove(keys: readonly string[], signal: AbortSignal): Promise<readonly RemovalFailure[]>;
}

export const PAGE_KEYS = 1000;
