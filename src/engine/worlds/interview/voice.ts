import { FULL_STOP } from './names.ts';
import type { Sentence } from './tasks.ts';

/** What one actor says and points at: one word in a frame. */
export class Voice {
  /** To be heard and seen in the coming frame. */
  word: string | undefined;
  pointing: string | undefined;
  /** The sentence under way, or else the last. */
  sentence: Sentence = { words: [], place: undefined };
  private isOpen = false;
  private isUnheard = false;

  say(word: string): void {
    const { words, place } = this.isOpen ? this.sentence : { words: [], place: undefined };
    this.word = word;
    this.isOpen = word !== FULL_STOP;
    this.isUnheard = !this.isOpen;
    this.sentence = { words: this.isOpen ? [...words, word] : words, place };
  }

  pointAt(place: string): void {
    this.pointing = place;
    this.sentence = { ...this.sentence, place };
  }

  /** A sentence that has ended is given once. */
  finished(): Sentence | undefined {
    const { isUnheard } = this;
    this.isUnheard = false;
    return isUnheard ? this.sentence : undefined;
  }

  fallSilent(): void {
    this.word = this.pointing = undefined;
  }
}
