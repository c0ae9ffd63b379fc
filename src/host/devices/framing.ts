/** Each message follows its length: 8 bytes, unsigned and little-endian. */
import { TCP_LIMITS } from '../../engine/settings/tcp-limits.ts';

const HEADER_BYTES = 8;

/** Nothing after such a header can be trusted to be the start of a message. */
export class Oversized extends Error {
  constructor(readonly length: bigint) {
    super(`A message of ${length} bytes is past the limit.`);
  }
}

export function framed(message: Uint8Array): Buffer {
  const bytes = Buffer.allocUnsafe(HEADER_BYTES + message.length);
  bytes.writeBigUInt64LE(BigInt(message.length));
  bytes.set(message, HEADER_BYTES);
  return bytes;
}

/** Invariant: it holds at most one message, and how the stream is cut into chunks never changes the messages. */
export class Deframer {
  private readonly header = Buffer.alloc(HEADER_BYTES);
  private filling = this.header;
  private filled = 0;

  get isInMessage(): boolean {
    return this.filled > 0 || this.filling !== this.header;
  }

  /** @throws Oversized as soon as the header has come */
  *messagesIn(chunk: Buffer): Generator<Buffer> {
    for (let read = 0; ;) {
      const copied = chunk.copy(this.filling, this.filled, read);
      read += copied;
      this.filled += copied;
      if (this.filled < this.filling.length) return;
      const whole = this.filling;
      this.filled = 0;
      this.filling = whole === this.header ? this.roomForMessage() : this.header;
      if (whole !== this.header) yield whole;
    }
  }

  private roomForMessage(): Buffer<ArrayBuffer> {
    const length = this.header.readBigUInt64LE();
    if (length > TCP_LIMITS.messageBytes) throw new Oversized(length);
    return Buffer.allocUnsafe(Number(length));
  }
}
