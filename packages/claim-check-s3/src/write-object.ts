import {
  AbortMultipartUploadCommand,
  CompleteMultipartUploadCommand,
  CopyObjectCommand,
  CreateMultipartUploadCommand,
  PutObjectCommand,
  UploadPartCommand,
  UploadPartCopyCommand,
  type ChecksumAlgorithm,
  type CompletedPart,
  type S3Client,
} from '@aws-sdk/client-s3';
import type { Body, ByteStream } from '@waybill/core-api';
import { explained } from './s3-errors.js';

interface Location {
  readonly Bucket: string;
  readonly Key: string;
}

/** S3 takes 10,000 parts, which at this size is more than the largest stream. */
const PART_BYTES = 8 * 1024 * 1024;
/** One request can copy 5 GiB at most. */
const COPY_PART_BYTES = 128 * 1024 * 1024;
const ABORT_TIMEOUT_MS = 5000;

/** Bytes, and a stream that ends within one part, take a single request. */
export async function putObject(
  client: S3Client,
  to: Location,
  body: Body,
  sha256: string | undefined,
  abortSignal: AbortSignal,
): Promise<void> {
  const putWhole = async (Body: Uint8Array): Promise<void> => {
    const command = new PutObjectCommand({ ...to, Body });
    if (sha256 !== undefined) signWith(sha256, command);
    await client.send(command, { abortSignal }).catch(explained('PutObject', to.Bucket));
  };
  if (body instanceof Uint8Array) return putWhole(body);

  const parts = partsOf(body);
  try {
    const { value: first = new Uint8Array(0) } = await parts.next();
    if (first.length < PART_BYTES) return await putWhole(first);
    // The SDK adds a CRC32 to each part unless it was told not to, and an upload must announce that.
    const checksum = (await client.config.requestChecksumCalculation()) === 'WHEN_SUPPORTED' ? 'CRC32' : undefined;
    await multipart(client, to, checksum, abortSignal, async (UploadId) => {
      const sent: CompletedPart[] = [];
      for (let Body: Uint8Array | undefined = first; Body;) {
        const PartNumber = sent.length + 1;
        const sending: Promise<CompletedPart> = client
          .send(new UploadPartCommand({ ...to, UploadId, PartNumber, Body }), { abortSignal })
          .catch(explained('UploadPart', to.Bucket));
        // A part that is still on its way could outlive an abort of the upload, so wait for it whatever happens.
        const [{ ETag, ChecksumCRC32 }, next] = await Promise.all([sending, parts.next()]).finally(() =>
          sending.catch(() => {}),
        );
        sent.push({ PartNumber, ETag, ChecksumCRC32 });
        Body = next.value;
      }
      return sent;
    });
  } finally {
    // Not awaited: it waits behind a read of the source, which the caller ends once it has our error.
    parts.return(undefined).catch(() => {});
  }
}

/** The SDK would hash the body again, in one go. This way S3 also refuses bytes that the reference does not describe. */
function signWith(sha256: string, command: PutObjectCommand): void {
  command.middlewareStack.add(
    (next) => (call) => {
      (call.request as { headers: Record<string, string> }).headers['x-amz-content-sha256'] = sha256;
      return next(call);
    },
    { step: 'build' },
  );
}

/** Two buffers take turns: one fills while the other is sent. A part holds until the one after next is asked for. */
async function* partsOf(source: ByteStream): AsyncGenerator<Uint8Array, undefined> {
  let part = Buffer.allocUnsafeSlow(PART_BYTES);
  let spare: typeof part | undefined;
  let filled = 0;
  for await (const chunk of source) {
    for (let at = 0; at < chunk.length;) {
      const slice = chunk.subarray(at, at + PART_BYTES - filled);
      part.set(slice, filled);
      at += slice.length;
      filled += slice.length;
      if (filled < PART_BYTES) continue;
      yield part;
      [part, spare] = [spare ?? Buffer.allocUnsafeSlow(PART_BYTES), part];
      filled = 0;
    }
  }
  if (filled > 0) yield part.subarray(0, filled);
  return undefined;
}

/** The bytes never leave the store. */
export async function copyObject(
  client: S3Client,
  from: Location,
  to: Location,
  sizeBytes: number,
  abortSignal: AbortSignal,
): Promise<void> {
  const CopySource = `${from.Bucket}/${from.Key.split('/').map(encodeURIComponent).join('/')}`;
  if (sizeBytes <= COPY_PART_BYTES) {
    await client
      .send(new CopyObjectCommand({ ...to, CopySource }), { abortSignal })
      .catch(explained('CopyObject', to.Bucket));
    return;
  }
  await multipart(client, to, undefined, abortSignal, async (UploadId) => {
    const copied: CompletedPart[] = [];
    for (let at = 0; at < sizeBytes; at += COPY_PART_BYTES) {
      const PartNumber = copied.length + 1;
      const CopySourceRange = `bytes=${at}-${Math.min(at + COPY_PART_BYTES, sizeBytes) - 1}`;
      const { CopyPartResult } = await client
        .send(new UploadPartCopyCommand({ ...to, UploadId, PartNumber, CopySource, CopySourceRange }), { abortSignal })
        .catch(explained('UploadPartCopy', to.Bucket));
      copied.push({ PartNumber, ETag: CopyPartResult?.ETag });
    }
    return copied;
  });
}

async function multipart(
  client: S3Client,
  to: Location,
  ChecksumAlgorithm: ChecksumAlgorithm | undefined,
  abortSignal: AbortSignal,
  writeParts: (uploadId: string | undefined) => Promise<CompletedPart[]>,
): Promise<void> {
  const { UploadId } = await client
    .send(new CreateMultipartUploadCommand({ ...to, ChecksumAlgorithm }), { abortSignal })
    .catch(explained('CreateMultipartUpload', to.Bucket));
  try {
    const MultipartUpload = { Parts: await writeParts(UploadId) };
    await client
      .send(new CompleteMultipartUploadCommand({ ...to, UploadId, MultipartUpload }), { abortSignal })
      .catch(explained('CompleteMultipartUpload', to.Bucket));
  } catch (thrown) {
    // Parts are billed until their upload is aborted. If this fails too, the bucket's lifecycle rule takes them.
    await client
      .send(new AbortMultipartUploadCommand({ ...to, UploadId }), {
        abortSignal: AbortSignal.timeout(ABORT_TIMEOUT_MS),
      })
      .catch(() => {});
    throw thrown;
  }
}
