/** What the compiler took each name for. It is kept only on request, since only an editor needs it. */
import type { Site } from '../terms/value.ts';
import type { Form } from './preprocess/form.ts';
import type { Traced } from './reporter.ts';

const MEANINGS = [undefined, 'label', 'local', 'function', 'head', 'macro'] as const;

export type Meaning = NonNullable<(typeof MEANINGS)[number]>;

export interface Expansion {
  /** The `!def` or `!counter` that was in effect. */
  readonly definition: Site;
  readonly result: Form;
}

export class Resolutions {
  /** By the site of the use: the name, or for a macro with parameters the expression that it heads. */
  readonly expansions = new Map<Site, Expansion>();
  /** By site. Most of it is never touched, and so costs no memory. */
  private meanings = new Uint8Array(1 << 16);

  /** Notes the meaning where the name was written, which may be a macro's body. For a path it is that of the root. */
  note({ site, origin }: Traced, meaning: Meaning): void {
    const written = origin || site;
    if (written >= this.meanings.length) {
      const grown = new Uint8Array(written * 2);
      grown.set(this.meanings);
      this.meanings = grown;
    }
    this.meanings[written] = MEANINGS.indexOf(meaning);
  }

  /** Undefined for an unknown name, and for text that was not checked: a broken definition or an unused macro. */
  meaningAt(site: Site): Meaning | undefined {
    return MEANINGS[this.meanings[site] ?? 0];
  }
}
