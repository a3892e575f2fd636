import assert from 'node:assert/strict';
import { deadLetter } from '@waybill/core-api';
import type { DeadLetter } from '@waybill/starter';
import type { Source } from '@waybill/transport-spi';
import type { Case } from '../case.js';
import { GROUP } from '../config.js';
import { decode, numbered, Probe, probes, range, sorted } from '../probes.js';
import { deadLetters, scanDeadLetters, send, watch } from '../steps.js';
import { openWire } from '../wire.js';

const numbersOf = (letters: readonly DeadLetter[]): number[] =>
  sorted(letters.map(({ envelope }) => decode(envelope.payload).n));

export const deadLetterCases: readonly Case[] = [
  {
    name: 'scanning dead letters loses none, however often and however early it stops',
    async run(trial) {
      const service = await trial.started();
      assert.deepEqual(await scanDeadLetters(service), []);
      await watch(trial, service, { handle: () => deadLetter('BAD') });
      const count = trial.long ? 5000 : 300;
      await send(service, numbered(count));
      const letters = await deadLetters(trial, service, count);
      assert.deepEqual([letters[0]!.failure.code, letters[0]!.attempts], ['BAD', 1]);
      // More often than a broker's usual limit on redeliveries.
      for (const _ of range(22)) for await (const _letter of service.deadLetters(probes, GROUP)) break;
      assert.deepEqual(numbersOf(await scanDeadLetters(trial.service())), range(count));
    },
  },
  {
    name: 'discarding a dead letter removes that one alone, even among copies of one message',
    async run(trial) {
      const service = await trial.started();
      await watch(trial, service, { handle: () => deadLetter('BAD') });
      await send(
        service,
        range(4).map((n) => ({ n, key: 'same' })),
      );
      const twin = Probe.create({ n: 4, key: 'same' });
      for (const _ of range(2)) await service.publishOrThrow(probes, twin);
      const twins = trial.capabilities.deduplicatedPublish ? 1 : 2;
      await deadLetters(trial, service, 4 + twins);

      const unwanted = new Set([1, 4]);
      for await (const letter of service.deadLetters(probes, GROUP)) {
        if (unwanted.delete(decode(letter.envelope.payload).n)) await letter.discard();
      }
      assert.deepEqual(numbersOf(await scanDeadLetters(trial.service())), twins === 2 ? [0, 2, 3, 4] : [0, 2, 3]);
    },
  },
  {
    name: "the broker itself can move a record to the group's dead letters",
    when: { nativeDeadLetter: true },
    async run(trial) {
      const service = await trial.started();
      await send(service, [{ n: 1 }]);
      const { route, open } = await openWire(trial);
      const sources: Source[] = [];
      const consumer = (await open.openGroup(route.groups[0]!)).consume({
        maxHandling: 1,
        assigned: (source) => void sources.push(source),
        revoked: async () => {},
        available() {},
        lost() {},
        status() {},
      });
      await trial.until('the record', () =>
        sources.some((source) => {
          const records = source.take(1);
          for (const record of records) source.deadLetter!(record);
          source.settle(records, undefined);
          return records.length > 0;
        }),
      );
      await consumer.close();
      await trial.until('the dead letter', async () => (await scanDeadLetters(service)).length > 0);
      assert.deepEqual(numbersOf(await scanDeadLetters(service)), [1]);
      assert.deepEqual(await (await watch(trial, service)).all(), []);
    },
  },
];
