import type { Socket } from 'node:net';
import { MessageBrokerUnavailableError, MessagingConfigurationError, type MessagingError } from '@waybill/core-api';
import type { KafkaSasl } from '../options.js';
import type { Settings } from '../settings.js';
import { Writer } from '../records/writer.js';
import { throwOnError } from './broker-errors.js';
import type { Calls } from './calls.js';
import { asFault, unavailable } from './faults.js';
import { authenticate, encodeCall, type EncodedCall, type Login, type Versions } from './kafkajs.js';
import { formatAddress, openSocket, socketFault, type Address } from './open-socket.js';
import { pulse } from './pulse.js';
import { ReplyFrames } from './reply-frames.js';

export const REQUEST_TIMEOUT_MS = 15_000;
const CONNECT_TIMEOUT_MS = 10_000;
/** A connection that was quiet for longer may have been dropped unseen, such as by a NAT. */
const MAX_IDLE_MS = 30_000;
const CORRELATION_ID_AT = 8;
const API = { fetch: 1, apiVersions: 18 };
/** The version of Fetch that Kafka 2.4 has; every other request that we make is at least as old. */
const OLDEST_FETCH = 11;

interface Waiting {
  readonly correlationId: number;
  readonly timer: NodeJS.Timeout;
  resolve(reply: Buffer): void;
  reject(fault: MessagingError): void;
}

/** One socket to one broker, which answers its requests one at a time and in order. Any failure ends it for good. */
export class Connection {
  readonly address: string;
  /** Settles when the connection is logged in, or has failed. */
  readonly opened: Promise<this>;
  /** The broker ended it. */
  hungUp = false;
  readonly #clientId: string;
  readonly #waiting: Waiting[] = [];
  readonly #onEnd: () => void;
  #socket: Socket | undefined;
  #versions: Versions = { [API.apiVersions]: { maxVersion: 2 } };
  #fault: MessagingError | undefined;
  #abortOpening: ((fault: MessagingError) => void) | undefined;
  #correlationId = 0;
  #heardAt = 0;
  /** How often the process had been frozen when the broker first answered. */
  #freezes: number | undefined;
  #expiresAt = Infinity;
  #retired = false;

  /** With `reuseReplies`, a reply is valid only until the next request. */
  constructor(address: Address, settings: Settings, reuseReplies: boolean, onEnd: () => void) {
    this.address = formatAddress(address);
    this.#clientId = settings.clientId;
    this.#onEnd = onEnd;
    pulse.hold();
    const timer = setTimeout(() => this.#timeOut(CONNECT_TIMEOUT_MS), CONNECT_TIMEOUT_MS);
    this.opened = new Promise<this>((resolve, reject) => {
      this.#abortOpening = reject;
      this.#open(address, settings, reuseReplies).then(
        () => resolve(this),
        (error: unknown) => this.destroy(asFault(error)),
      );
    }).finally(() => clearTimeout(timer));
  }

  /** Whether a request may start now. Check it in the same turn as `send`, and the request is certain to be written. */
  get usable(): boolean {
    if (this.#fault || this.#retired) return false;
    // The wall clock, because the monotonic one may stand still while the machine is suspended.
    const now = Date.now();
    if (now >= this.#expiresAt || pulse.freezes(now) !== this.#freezes) return false;
    return this.#waiting.length > 0 || now - this.#heardAt < MAX_IDLE_MS;
  }

  get ended(): boolean {
    return this.#fault !== undefined;
  }

  /** A broker hangs up on a request that is newer than it knows. */
  supports(apiKey: number, apiVersion: number): boolean {
    return (this.#versions[apiKey]?.maxVersion ?? -1) >= apiVersion;
  }

  /** Starts a request whose body the caller writes. */
  begin(apiKey: number, apiVersion: number, bodyBytes: number): Writer {
    const writer = new Writer(14 + this.#clientId.length + bodyBytes);
    return writer.int32(0).int16(apiKey).int16(apiVersion).int32(0).string(this.#clientId);
  }

  /** Writes the request at once, and gives the reply's body. A timeout ends the connection. */
  send(request: Writer, timeoutMs: number): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      if (this.#fault) return reject(this.#fault);
      const correlationId = (this.#correlationId = (this.#correlationId + 1) & 0x7fffffff);
      request.closeLength(0);
      request.buffer.writeInt32BE(correlationId, CORRELATION_ID_AT);
      // After a blocked event loop the reply may be waiting unread, so sockets get one more turn.
      const expire = (): void => {
        if (this.#waiting.includes(waiting)) this.#timeOut(timeoutMs);
      };
      const waiting = { correlationId, timer: setTimeout(() => setImmediate(expire), timeoutMs), resolve, reject };
      this.#waiting.push(waiting);
      this.#socket!.write(request.written());
    });
  }

  /** Error codes in the reply are the caller's to judge. */
  async call<Name extends keyof Calls>(
    name: Name,
    fields: Calls[Name]['request'],
    timeoutMs: number = REQUEST_TIMEOUT_MS,
  ): Promise<Calls[Name]['reply']> {
    return this.#exchange(await encodeCall(this.#versions, name, fields), timeoutMs);
  }

  /** Ends the connection once its requests are answered. */
  retire(): void {
    this.#retired = true;
    if (this.#waiting.length === 0) this.destroy();
  }

  destroy(fault: MessagingError = unavailable(`The connection to Kafka at ${this.address} was closed.`)): void {
    if (this.#fault) return;
    this.#fault = fault;
    pulse.release();
    this.#socket?.destroy();
    this.#abortOpening?.(fault);
    for (const waiting of this.#waiting.splice(0)) {
      clearTimeout(waiting.timer);
      waiting.reject(fault);
    }
    this.#onEnd();
  }

  async #open(address: Address, { ssl, sasl }: Settings, reuseReplies: boolean): Promise<void> {
    const frames = new ReplyFrames((reply) => this.#answer(reply), reuseReplies);
    const read = (chunk: Buffer, length: number): void => {
      if (frames.push(chunk, length)) return;
      const message = `${this.address} does not answer as Kafka does. Check the port, and whether it needs the ssl option.`;
      this.destroy(new MessagingConfigurationError('NOT_KAFKA', message));
    };
    await new Promise<void>((resolve) => {
      const socket = (this.#socket = openSocket(address, ssl, read, resolve));
      socket.on('error', (error) => this.destroy(socketFault(socket, this.address, error)));
      socket.on('end', () => {
        this.hungUp = true;
        this.destroy(unavailable(`Kafka at ${this.address} closed the connection.`));
      });
      socket.on('close', () => this.destroy());
    });

    const { errorCode, apiVersions } = await this.call('ApiVersions', {});
    throwOnError(errorCode, 'list its versions');
    this.#versions = Object.fromEntries(apiVersions.map((api) => [api.apiKey, api]));
    if (!this.supports(API.fetch, OLDEST_FETCH)) {
      throw new MessagingConfigurationError('BROKER_TOO_OLD', `${this.address} is not a broker of Kafka 2.4 or later.`);
    }
    if (!sasl) return;
    const login = await loginOf(sasl);
    const startedAt = Date.now();
    const lifetimeMs = await authenticate(this.address, login, this.#versions, (call) =>
      this.#exchange(call, REQUEST_TIMEOUT_MS),
    );
    // A new connection, with fresh credentials, takes over before the broker would end this one.
    if (lifetimeMs > 0) this.#expiresAt = startedAt + lifetimeMs * 0.75;
  }

  async #exchange<Reply>(call: EncodedCall<Reply>, timeoutMs: number): Promise<Reply> {
    const request = this.begin(call.apiKey, call.apiVersion, call.body.length).raw(call.body);
    return call.decode(await this.send(request, timeoutMs));
  }

  #answer(reply: Buffer): void {
    const waiting = this.#waiting[0];
    if (waiting?.correlationId !== reply.readInt32BE(0)) {
      return this.destroy(unavailable(`Kafka at ${this.address} sent a reply out of turn.`));
    }
    this.#waiting.shift();
    this.#heardAt = Date.now();
    this.#freezes ??= pulse.freezes(this.#heardAt);
    clearTimeout(waiting.timer);
    waiting.resolve(reply.subarray(4));
    if (this.#retired) this.retire();
  }

  #timeOut(afterMs: number): void {
    this.destroy(unavailable(`Kafka at ${this.address} did not answer within ${afterMs} ms.`));
  }
}

async function loginOf(sasl: KafkaSasl): Promise<Login> {
  try {
    if (sasl.mechanism === 'oauthbearer') return { mechanism: sasl.mechanism, token: await sasl.token() };
    const { username, password } = 'credentials' in sasl ? await sasl.credentials() : sasl;
    return { mechanism: sasl.mechanism, username, password };
  } catch (error) {
    // Only the name, since the text of an error from a secret store may quote the secret.
    const name = error instanceof Error ? error.name : typeof error;
    const message = `The function that gives Kafka's credentials threw ${name}.`;
    throw new MessageBrokerUnavailableError('CREDENTIALS_UNAVAILABLE', message);
  }
}
