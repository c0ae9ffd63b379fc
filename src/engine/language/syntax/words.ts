/**
 * Interns the words of a compilation.
 *
 * Invariant: equal text is one `Word`, and ids are dense. So a token that was seen before allocates nothing, and what
 * a name means is found by indexing an array.
 */
import { readLiteral, type Literal } from './literal.ts';

/** A name or a literal, strings included: any of them may be the name of a macro. */
export interface Word {
  readonly id: number;
  readonly text: string;
  readonly hash: number;
  readonly literal: Literal | undefined;
}

/** Stands in where a node or form has no word. */
export const NO_WORD: Word = { id: 0, text: '', hash: 0, literal: undefined };

/** Folds one more character into a hash that starts at 0, so the lexer can hash as it scans. */
export function extendHash(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

export class Words {
  private readonly words: Word[] = [NO_WORD];
  /** Word ids by hash, with linear probing. At most half full; 0 is a free slot. */
  private slots = new Int32Array(2048);

  byId(id: number): Word {
    return this.words[id] ?? NO_WORD;
  }

  of(text: string): Word {
    let hash = 0;
    for (let at = 0; at < text.length; at++) hash = extendHash(hash, text.charCodeAt(at));
    return this.intern(text, 0, text.length, hash);
  }

  intern(source: string, start: number, end: number, hash: number): Word {
    const { slots } = this;
    const smallHash = (hash ^ (hash >>> 15)) & 0x3fffffff;
    const mask = slots.length - 1;
    let slot = smallHash & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const word = this.words[slots[slot]!]!;
      if (word.hash === smallHash && spells(word.text, source, start, end)) return word;
    }
    const text = source.slice(start, end);
    const word: Word = { id: this.words.length, text, hash: smallHash, literal: readLiteral(text) };
    this.words.push(word);
    slots[slot] = word.id;
    if (this.words.length * 2 > slots.length) this.grow();
    return word;
  }

  private grow(): void {
    const slots = new Int32Array(this.slots.length * 4);
    const mask = slots.length - 1;
    for (const { id, hash } of this.words) {
      let slot = hash & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = id;
    }
    this.slots = slots;
  }
}

function spells(text: string, source: string, start: number, end: number): boolean {
  if (text.length !== end - start) return false;
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) !== source.charCodeAt(start + at)) return false;
  return true;
}

/** A map keyed by the words of one compilation. */
export class WordMap<T> {
  private readonly values: (T | undefined)[] = [];

  get(word: Word): T | undefined {
    return word.id < this.values.length ? this.values[word.id] : undefined;
  }

  set(word: Word, value: T | undefined): void {
    // An array with a wide gap would turn into a slow dictionary.
    while (this.values.length < word.id) this.values.push(undefined);
    this.values[word.id] = value;
  }
}
