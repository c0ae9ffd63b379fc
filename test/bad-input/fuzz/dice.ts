import { seededRandom } from '../../../src/engine/run/random.ts';

/** Seeded choices, so that a case is known by its number alone. */
export class Dice {
  private readonly random: () => number;

  constructor(seed: number) {
    this.random = seededRandom(seed);
  }

  below(count: number): number {
    return Math.floor(this.random() * count);
  }

  chance(share: number): boolean {
    return this.random() < share;
  }

  pick<Choice>(choices: readonly Choice[]): Choice {
    return choices[this.below(choices.length)]!;
  }

  /** One of the words of a text. */
  word(words: string): string {
    return this.pick(words.split(' '));
  }

  /** Makes one of the alternatives. */
  either<Made>(...alternatives: (() => Made)[]): Made {
    return this.pick(alternatives)();
  }

  some<Made>(least: number, most: number, make: (index: number) => Made): Made[] {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index));
  }
}
