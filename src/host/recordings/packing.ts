/**
 * Plain data as bytes, with no schema. A run's events repeat their keys and strings and count upwards, so each list of
 * keys and each string is given once, and a number as its step from the last one in its place. That is several times
 * less to write and to compress than JSON. docs/recordings.md has the layout.
 *
 * Invariant: `unpack(pack(data))` equals `data`, but for the sign of 0. Guarded by packing.test.ts.
 */

/** The two lowest bits of a code. */
const [STEP, STRING, SHAPE, OTHER] = [0, 1, 2, 3];
/** The rest of a code that is `OTHER`. Those from `LIST` on give the length of a list. */
const CONSTANTS = [undefined, null, false, true];
const [DOUBLE, LIST] = [4, 5];
const LARGEST_STEP = 2 ** 27;
/** A list up to this long is taken for a tuple, with a place for each position. */
const LONGEST_TUPLE = 16;
/** Most codes take one byte, which has room for five bits of the rest. */
const SMALLEST_LONG_REST = 2 ** 5;
const LONGEST_CODE_BYTES = 16;

/** The keys of an object, or the length of a tuple. */
type Shape = readonly string[] | number;

/** Where a value stands, with the last number and the last string that stood there. */
class Place {
  last = 0;
  string: string | undefined = undefined;
  stringCode = 0;
}

interface KnownShape {
  readonly code: number;
  readonly places: readonly Place[];
}

/** A trie over the keys of objects. */
class KeyPath {
  shape: KnownShape | undefined = undefined;
  private readonly branches = new Map<string, KeyPath>();
  private lastKey: string | undefined = undefined;
  private lastBranch: KeyPath = this;

  next(key: string): KeyPath {
    if (key === this.lastKey) return this.lastBranch;
    let branch = this.branches.get(key);
    if (branch === undefined) this.branches.set(key, (branch = new KeyPath()));
    this.lastKey = key;
    return (this.lastBranch = branch);
  }
}

function placesOf(shape: Shape): Place[] {
  return Array.from({ length: typeof shape === 'number' ? shape : shape.length }, () => new Place());
}

export function pack(data: unknown): Buffer {
  return new Packer().pack(data);
}

export function unpack(bytes: Buffer): unknown {
  return new Unpacker(bytes).value(new Place());
}

class Packer {
  private bytes = Buffer.allocUnsafe(2 ** 16);
  private room = this.bytes.length - LONGEST_CODE_BYTES;
  /** The first four bytes will say where the tables start. */
  private length = 4;
  private readonly strings = new Map<string, number>();
  private readonly shapes: Shape[] = [];
  private readonly objects = new KeyPath();
  private readonly tuples = new Array<KnownShape | undefined>(LONGEST_TUPLE + 1).fill(undefined);

  pack(data: unknown): Buffer {
    this.value(data, new Place());
    this.bytes.writeUInt32LE(this.length, 0);
    const tables = Buffer.from(JSON.stringify([this.shapes, [...this.strings.keys()]]));
    return Buffer.concat([this.bytes.subarray(0, this.length), tables]);
  }

  private value(value: unknown, place: Place): void {
    if (typeof value === 'number') this.number(value, place);
    else if (typeof value === 'string') this.string(value, place);
    else if (typeof value === 'boolean') this.code(value ? 3 : 2, OTHER);
    else if (typeof value !== 'object' || value === null) this.code(value === null ? 1 : 0, OTHER);
    else if (Array.isArray(value)) this.list(value, place);
    else this.object(value as Readonly<Record<string, unknown>>);
  }

  private number(value: number, place: Place): void {
    const { last } = place;
    const step = (value - last) | 0;
    place.last = value;
    const rest = (step << 1) ^ (step >> 31);
    if (last + step !== value || Math.abs(step) >= LARGEST_STEP) this.double(value);
    else if (rest < SMALLEST_LONG_REST && this.length <= this.room) this.bytes[this.length++] = (rest << 2) | STEP;
    else this.code(rest, STEP);
  }

  private double(value: number): void {
    this.code(DOUBLE, OTHER);
    this.length = this.bytes.writeDoubleLE(value, this.length);
  }

  private string(value: string, place: Place): void {
    if (value !== place.string) {
      let code = this.strings.get(value);
      if (code === undefined) this.strings.set(value, (code = this.strings.size));
      place.string = value;
      place.stringCode = code;
    }
    this.code(place.stringCode, STRING);
  }

  private list(list: readonly unknown[], place: Place): void {
    const { length } = list;
    const shape = length > LONGEST_TUPLE ? undefined : (this.tuples[length] ??= this.learn(length));
    if (shape) this.code(shape.code, SHAPE);
    else this.code(LIST + length, OTHER);
    const places = shape?.places;
    for (let at = 0; at < length; at++) {
      // Most values are numbers, and only a call that does not recurse is inlined.
      const value = list[at];
      if (typeof value === 'number') this.number(value, places?.[at] ?? place);
      else this.value(value, places?.[at] ?? place);
    }
  }

  /** `for…in` reads an object of any shape without looking its keys up. */
  private object(object: Readonly<Record<string, unknown>>): void {
    let path = this.objects;
    for (const key in object) path = path.next(key);
    const { code, places } = (path.shape ??= this.learn(Object.keys(object)));
    this.code(code, SHAPE);
    let at = 0;
    for (const key in object) {
      const value = object[key];
      const place = places[at++] ?? new Place();
      if (typeof value === 'number') this.number(value, place);
      else this.value(value, place);
    }
  }

  private learn(shape: Shape): KnownShape {
    return { code: this.shapes.push(shape) - 1, places: placesOf(shape) };
  }

  private code(rest: number, kind: number): void {
    if (this.length > this.room) this.grow();
    const { bytes } = this;
    let { length } = this;
    let code = (rest << 2) | kind;
    for (; code > 0x7f; code >>= 7) bytes[length++] = code | 0x80;
    bytes[length++] = code;
    this.length = length;
  }

  private grow(): void {
    this.bytes = Buffer.concat([this.bytes], 2 * this.bytes.length);
    this.room = this.bytes.length - LONGEST_CODE_BYTES;
  }
}

class Unpacker {
  private offset = 4;
  private readonly strings: readonly string[];
  private readonly shapes: readonly { keys: readonly string[]; blank: object | undefined; places: Place[] }[];

  constructor(private readonly bytes: Buffer) {
    const [shapes, strings]: [Shape[], string[]] = JSON.parse(bytes.toString('utf8', bytes.readUInt32LE(0)));
    this.strings = strings;
    this.shapes = shapes.map((shape) => {
      const places = placesOf(shape);
      if (typeof shape === 'number') return { keys: [], blank: undefined, places };
      return { keys: shape, blank: Object.fromEntries(shape.map((key) => [key, null])), places };
    });
  }

  value(place: Place): unknown {
    const code = this.code();
    const rest = code >>> 2;
    const kind = code & 3;
    if (kind === STEP) return (place.last += (rest >>> 1) ^ -(rest & 1));
    if (kind === STRING) return this.strings[rest];
    if (kind === SHAPE) return this.shaped(rest);
    if (rest < DOUBLE) return CONSTANTS[rest];
    if (rest === DOUBLE) return (place.last = this.bytes.readDoubleLE((this.offset += 8) - 8));
    const list: unknown[] = [];
    while (list.length < rest - LIST) list.push(this.value(place));
    return list;
  }

  private shaped(code: number): unknown {
    const shape = this.shapes[code];
    if (shape === undefined) throw new RangeError('There is no such shape.');
    const { keys, blank, places } = shape;
    if (blank === undefined) return places.map((place) => this.value(place));
    const object: Record<string, unknown> = { ...blank };
    let at = 0;
    for (const place of places) object[keys[at++] ?? ''] = this.value(place);
    return object;
  }

  private code(): number {
    for (let code = 0, shift = 0; ; shift += 7) {
      const byte = this.bytes[this.offset++];
      if (byte === undefined) throw new RangeError('The bytes end too soon.');
      code |= (byte & 0x7f) << shift;
      if (byte < 0x80) return code;
    }
  }
}
