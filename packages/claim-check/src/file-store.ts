import { access, mkdir, open, opendir, rm, unlink, writeFile, type FileHandle } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { MessagingConfigurationError, refuseUnknownKeys, type Body } from '@waybill/core-api';
import { invalidClaimCheckReference, isStorageKey } from '@waybill/reliability-api';
import { errorLabel, storeUnavailable } from './errors.js';
import { MIB } from './policy.js';
import { PAGE_KEYS, type ClaimCheckStore, type RemovalFailure, type StoredObject } from './store.js';

export interface FileStoreOptions {
  /** Every producer and consumer must see the same files there. It is created at the first write. */
  readonly directory: string;
}

/** As many as Node has threads for files by default. */
const REMOVALS_AT_ONCE = 4;

/** Keeps each payload in a file, which only its owner and group may read. */
export function fileStore(options: FileStoreOptions): ClaimCheckStore {
  if (typeof options?.directory !== 'string' || options.directory === '') {
    throw new MessagingConfigurationError('INVALID_CONFIG', 'fileStore().directory must be a path.');
  }
  refuseUnknownKeys('fileStore()', options, ['directory']);
  const root = resolve(options.directory);

  function pathOf(key: string): string {
    if (!isStorageKey(key)) throw invalidClaimCheckReference('needs a storageKey that lies inside the store');
    return join(root, key);
  }

  async function get(key: string, signal: AbortSignal): Promise<StoredObject | undefined> {
    signal.throwIfAborted();
    const file = await open(pathOf(key)).catch(undefinedIfAbsent);
    if (file) return readFrom(file, signal);
    // A volume that is not mounted proves nothing about the payload.
    await access(root).catch((thrown: unknown) => {
      throw storeUnavailable(`The claim-check directory ${root} cannot be read: ${errorLabel(thrown)}.`, thrown);
    });
    return undefined;
  }

  async function* keysUnder(folder: string): AsyncGenerator<string> {
    const entries = await opendir(join(root, folder), { bufferSize: PAGE_KEYS }).catch(undefinedIfAbsent);
    // Links are not followed: they may lead out of the store.
    for await (const entry of entries ?? []) {
      if (entry.isDirectory()) yield* keysUnder(`${folder}/${entry.name}`);
      else if (entry.isFile()) yield `${folder}/${entry.name}`;
    }
  }

  return {
    put: async (key, body, signal) => writeDurably(root, pathOf(key), body, signal),
    get,
    async copy(from, to, _sizeBytes, signal) {
      const original = await get(from, signal);
      if (!original) throw storeUnavailable(`The file store has nothing to copy at ${from}.`);
      try {
        await writeDurably(root, pathOf(to), original.body, signal);
      } finally {
        await original.close();
      }
    },
    async *list(folder, signal) {
      signal.throwIfAborted();
      let page: string[] = [];
      for await (const key of keysUnder(folder)) {
        if (page.push(key) < PAGE_KEYS) continue;
        yield page;
        page = [];
      }
      if (page.length > 0) yield page;
    },
    async remove(keys, signal) {
      const failed: RemovalFailure[] = [];
      const left = keys.values();
      async function removeEach(): Promise<void> {
        for (const key of left) {
          signal.throwIfAborted();
          try {
            await unlink(pathOf(key)).catch(undefinedIfAbsent);
          } catch (thrown) {
            failed.push({ key, reason: errorLabel(thrown) });
          }
        }
      }
      await Promise.all(Array.from({ length: REMOVALS_AT_ONCE }, removeEach));
      return failed;
    },
  };
}

function undefinedIfAbsent(thrown: unknown): undefined {
  if (errorLabel(thrown) === 'ENOENT') return undefined;
  throw thrown;
}

async function readFrom(file: FileHandle, signal: AbortSignal): Promise<StoredObject> {
  const close = (): Promise<void> => file.close().catch(() => {});
  async function* chunks(sizeBytes: number): AsyncGenerator<Uint8Array> {
    for (let position = 0; position < sizeBytes;) {
      signal.throwIfAborted();
      const buffer = Buffer.allocUnsafeSlow(Math.min(MIB, sizeBytes - position));
      const { bytesRead } = await file.read(buffer, 0, buffer.length, position);
      if (bytesRead === 0) return;
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  }
  try {
    const { size } = await file.stat();
    return { sizeBytes: size, body: chunks(size), close };
  } catch (thrown) {
    await close();
    throw thrown;
  }
}

/** It needs no temporary name: nobody learns the key until this returns, and the sweep takes what a crash leaves. */
async function writeDurably(root: string, path: string, body: Body, signal: AbortSignal): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o770 });
  const file = await open(path, 'wx', 0o660);
  try {
    await writeFile(file, body, { signal });
    await file.sync();
  } catch (thrown) {
    await rm(path, { force: true });
    throw thrown;
  } finally {
    await file.close();
  }
  // Windows cannot sync a directory.
  if (process.platform === 'win32') return;
  // All of them, since another write may have made one a moment ago and not synced it yet.
  for (let entry = path; entry !== root; entry = dirname(entry)) {
    const directory = await open(dirname(entry));
    await directory.sync().finally(() => directory.close());
  }
}
