/** What names mean: global labels from their definition on, and variables and local labels within one definition. */
import { Variable, type ObjectValue, type Site, type Value } from '../../terms/value.ts';
import { WordMap, type Word } from '../syntax/words.ts';
import type { Type } from '../types.ts';

export interface Global {
  /** The label of its first definition. */
  readonly site: Site;
  /** `ahead` until the checker gets there; `faulty` if the definition is too broken to have an object. */
  meaning: ObjectValue | 'ahead' | 'faulty';
}

export interface Local {
  /** A variable, except for a label where nothing is evaluated: that stands for the value itself. */
  readonly value: Value;
  readonly type: Type;
  /** The elements that each use adds to the definition. */
  readonly size: number;
  /** Whether it is a variable of a state or model. */
  readonly isModelVariable: boolean;
}

export class Scope {
  private readonly globals = new WordMap<Global>();
  private readonly globalNames: string[] = [];
  private readonly locals = new WordMap<Local>();
  /** Each binding with the one that it hides, oldest first. */
  private readonly trail: { readonly word: Word; readonly hidden: Local | undefined }[] = [];
  private variableCount = 0;

  global(word: Word): Global | undefined {
    return this.globals.get(word);
  }

  /** Notes a label before any definition is checked, so that a use above it can be explained. */
  anticipate(word: Word, site: Site): void {
    if (this.globals.get(word) !== undefined) return;
    this.globals.set(word, { site, meaning: 'ahead' });
    this.globalNames.push(word.text);
  }

  local(word: Word): Local | undefined {
    return this.locals.get(word);
  }

  newVariable(word: Word, cast?: string): Variable {
    return new Variable(word.text, this.variableCount++, cast);
  }

  bind(word: Word, local: Local): void {
    this.trail.push({ word, hidden: this.locals.get(word) });
    this.locals.set(word, local);
  }

  mark(): number {
    return this.trail.length;
  }

  /** Forgets the locals bound since `mark`. */
  release(mark: number): void {
    while (this.trail.length > mark) {
      const { word, hidden } = this.trail.pop()!;
      this.locals.set(word, hidden);
    }
  }

  startDefinition(): void {
    this.release(0);
    this.variableCount = 0;
  }

  /** Local names, then global ones. */
  names(): string[] {
    return this.trail.map(({ word }) => word.text).concat(this.globalNames);
  }
}
