/**
 * The bytes of a recording: a header, then blocks of packed and gzipped data. docs/recordings.md has the tables.
 *
 * Invariant: every prefix of a recording is a recording. Guarded by test/recordings/file.test.ts.
 */
import { randomInt } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fnv1a from '@sindresorhus/fnv1a';
import { RECORDING_LIMITS } from '../../engine/settings/recording-limits.ts';
import type { RunBlocks } from '../../engine/run/recording/blocks.ts';
import type { RecordingInfo } from '../../protocol/recordings.ts';
import { pack, unpack } from './packing.ts';
import type { RecordedSources } from './sources.ts';

export const FORMAT_VERSION = 1;
/** As in PNG, the odd bytes show a transfer that took the file for text. */
const MAGIC = Buffer.from('MPRUN\r\n\u001A');
export const HEADER_BYTES = MAGIC.length + 8;
const CHECKED_BYTES = 13;
const FRAME_BYTES = CHECKED_BYTES + 4;

/** `pid` is that of the writer. While it lives, more may come. */
export type About = NonNullable<RecordingInfo['about']> & { readonly pid: number };

export interface Blocks extends RunBlocks {
  readonly about: About;
  readonly sources: RecordedSources;
}

/** A type's number is its position. A reader passes over those that it does not know. */
const TYPES = ['about', 'sources', 'inputs', 'names', 'events', 'memory', 'keyframe', 'end'] as const;

export interface Block {
  readonly type: keyof Blocks | undefined;
  /** How far the run had come. */
  readonly atUs: number;
  /** Offsets in the file. */
  readonly start: number;
  readonly end: number;
}

/** The bytes are all there, but are not those that were written. */
export class Damage extends Error {
  constructor(offset: number) {
    super(`it is damaged after byte ${offset.toLocaleString('en')}`);
  }
}

/** Its stamp is new, which tells a reader that the offsets it knows are those of another file. */
export function newHeader(): Buffer {
  const header = Buffer.concat([MAGIC], HEADER_BYTES);
  header.writeUInt32LE(FORMAT_VERSION, MAGIC.length);
  header.writeUInt32LE(randomInt(2 ** 32), MAGIC.length + 4);
  return header;
}

export function encodeBlock<Type extends keyof Blocks>(type: Type, atUs: number, content: Blocks[Type]): Buffer {
  const body = gzipSync(pack(content), { level: 1 });
  const frame = Buffer.alloc(FRAME_BYTES);
  frame.writeUInt8(TYPES.indexOf(type), 0);
  frame.writeUInt32LE(body.length, 1);
  frame.writeDoubleLE(atUs, 5);
  frame.writeUInt32LE(checksumOf(frame), CHECKED_BYTES);
  return Buffer.concat([frame, body]);
}

function checksumOf(frame: Buffer): number {
  return Number(fnv1a(frame.subarray(0, CHECKED_BYTES), { size: 32 }));
}

/** A recording's file is open only while it is read, so that its writer can replace it on any system. */
export function reading<Result>(path: string, read: (file: BlockFile) => Result): Result {
  // Opening a pipe would wait for ever.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return read(new BlockFile(descriptor));
  } finally {
    closeSync(descriptor);
  }
}

export class BlockFile {
  readonly size: number;
  readonly changedAtMs: number;
  /** Absent if the header is not all there. */
  readonly stamp: number | undefined;

  /** @throws the reason, if it is no recording that this version reads */
  constructor(private readonly descriptor: number) {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
    this.size = stats.size;
    this.changedAtMs = stats.mtimeMs;
    const header = this.bytes(0, Math.min(this.size, HEADER_BYTES));
    const magic = header.subarray(0, MAGIC.length);
    if (!magic.equals(MAGIC.subarray(0, magic.length))) throw new Error('it is not a recording');
    if (header.length < HEADER_BYTES) return;
    const version = header.readUInt32LE(MAGIC.length);
    if (version > FORMAT_VERSION) {
      throw new Error(
        `it has format version ${version}, and this Masterplan Workbench reads up to ${FORMAT_VERSION}. Open it with a newer one`,
      );
    }
    this.stamp = header.readUInt32LE(MAGIC.length + 4);
  }

  /**
   * Nothing if the block is not all there.
   * @throws Damage
   */
  blockAt(start: number): Block | undefined {
    if (start + FRAME_BYTES > this.size) return undefined;
    const frame = this.bytes(start, start + FRAME_BYTES);
    if (frame.readUInt32LE(CHECKED_BYTES) !== checksumOf(frame)) throw new Damage(start);
    const end = start + FRAME_BYTES + frame.readUInt32LE(1);
    return end > this.size ? undefined : { type: TYPES[frame.readUInt8(0)], atUs: frame.readDoubleLE(5), start, end };
  }

  /** Up to the end of the file, or the first damage. */
  *blocks(): Generator<Block, void> {
    try {
      for (let block = this.blockAt(HEADER_BYTES); block; block = this.blockAt(block.end)) yield block;
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
    }
  }

  /** @throws Damage */
  content<Type extends keyof Blocks>({ start, end }: Block): Blocks[Type] {
    const body = this.bytes(start + FRAME_BYTES, end);
    try {
      return unpack(
        gunzipSync(body, { maxOutputLength: RECORDING_LIMITS.blockBytes, chunkSize: 2 ** 16 }),
      ) as Blocks[Type];
    } catch {
      throw new Damage(start);
    }
  }

  bytes(start: number, end: number): Buffer {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, readSync(this.descriptor, bytes, 0, bytes.length, start));
  }
}
