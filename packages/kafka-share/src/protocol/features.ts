import { throwOnError, type Connection } from '@waybill/kafka/internal';
import { send } from './flexible.js';

const API_VERSIONS = { key: 18, version: 3 };
const FINALIZED_FEATURES = 2;

/** The level that the cluster has switched on, which an upgrade of its brokers does not raise. It needs no permission. */
export async function featureLevel(connection: Connection, feature: string): Promise<number> {
  // Unlike every other flexible reply, this one has no tagged fields in its header.
  const reply = await send(connection, API_VERSIONS, (request) => request.string('waybill').string('unknown'));
  throwOnError(reply.int16(), 'list its features');
  reply.structs(() => reply.skip(6)); // each API's key and versions
  reply.skip(4); // the throttle time
  const finalized = reply.end(FINALIZED_FEATURES);
  const features = finalized?.structs(() => ({
    name: finalized.string(),
    max: finalized.int16(),
    min: finalized.int16(),
  }));
  return features?.find(({ name }) => name === feature)?.max ?? 0;
}
