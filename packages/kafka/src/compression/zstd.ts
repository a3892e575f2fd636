import type { Zstd } from '@hpcc-js/wasm-zstd';
import { ZSTDDecoder } from 'zstddec';
import type { Codec } from './codec.js';

// Node 20 has no zstd. One library decodes into a buffer of a set size but cannot encode; the other has no such cap.
const decoder = new ZSTDDecoder();

let encoder: Promise<Zstd> | undefined;

interface Heap {
  heapView(block: unknown): Uint8Array;
  heapToUint8Array(block: unknown): Uint8Array;
}

async function loadEncoder(): Promise<Zstd> {
  const zstd = await (await import('@hpcc-js/wasm-zstd')).Zstd.load();
  // The pinned version copies its output through an array of numbers, which takes longer than compressing it.
  const heap = zstd['_mainModule'] as Heap;
  heap.heapToUint8Array = (block) => heap.heapView(block).slice();
  return zstd;
}

export const codec: Codec = {
  async compress(bytes) {
    return (await (encoder ??= loadEncoder())).compress(bytes);
  },

  async decompress(bytes, maxBytes) {
    await decoder.init();
    // Java's frames do not state their size. The decoder gives nothing for bad input and for too little room.
    for (let room = Math.max(bytes.length * 16, 1 << 20); ; room *= 4) {
      const output = decoder.decode(bytes, Math.min(room, maxBytes));
      if (output.length > 0) return output;
      if (room >= maxBytes) throw new Error('not a zstd frame, or the output is too large');
    }
  },
};
