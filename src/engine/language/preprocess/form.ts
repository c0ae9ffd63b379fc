/** A term after macro expansion: the same shape however it was laid out, and traceable to the author's text. */
import type { Site } from '../../terms/value.ts';
import type { Traced } from '../reporter.ts';
import type { Word } from '../syntax/words.ts';

/** A `parameter` occurs only in the body of a macro. A `faulty` form stands for an error that has been reported. */
export type FormKind =
  'word' | 'variable' | 'wildcard' | 'rest' | 'label' | 'set' | 'expression' | 'parameter' | 'faulty';

export const NO_FORMS: readonly Form[] = [];

/** Immutable, so a macro that uses an argument twice shares it. `size` and `height` count it as often as it is used. */
export class Form implements Traced {
  readonly size: number;
  readonly height: number;

  constructor(
    readonly kind: FormKind,
    readonly word: Word,
    /** The elements of a set, the head and members of an expression, or the one form that a label names. */
    readonly items: readonly Form[],
    readonly site: Site,
    readonly origin: Site,
  ) {
    let size = 1;
    let height = 0;
    for (let index = 0; index < items.length; index++) {
      const item = items[index]!;
      size += item.size;
      if (item.height > height) height = item.height;
    }
    this.size = size;
    this.height = height + 1;
  }
}

/** The form itself, or what it names if it is a label. */
export function unlabelled(form: Form): Form {
  return form.kind === 'label' ? form.items[0]! : form;
}
