/** Reads a `sense` line, and keeps the list of all that the agent may be told. */
import { ObjectValue, Path, type Value } from '../../terms/value.ts';
import type { Context } from '../check/context.ts';
import type { Form } from '../preprocess/form.ts';
import { quote } from '../wording.ts';
import { operation, type WorldCode } from './code.ts';
import type { Line } from './line.ts';
import type { WorldNames } from './world-names.ts';
import type { Reading, Statement } from './world.ts';

type Manner = { as?: Value; noise?: Value; delay?: Value; isHeld: boolean };

const VALUED_OPTIONS = ['as', 'noise', 'delay'] as const;
const SENSE_OPTIONS: readonly string[] = [...VALUED_OPTIONS, 'held'];

export class Senses {
  readonly readings: Reading[] = [];

  constructor(
    private readonly context: Context,
    private readonly names: WorldNames,
    private readonly code: WorldCode,
  ) {}

  read(line: Line): Statement[] {
    const places = [line.form('what to sense')];
    while (!line.isDone && !SENSE_OPTIONS.includes(line.word)) places.push(line.form(''));
    const manner: Manner = { isHeld: false };
    while (!line.isDone) {
      const option = VALUED_OPTIONS.find((each) => line.takes(each));
      if (option === 'delay') manner.delay = line.time('a duration after "delay"', (form) => this.code.value(form));
      else if (option) manner[option] = this.code.value(line.form(`a value after "${option}"`));
      else if (line.takes('held')) manner.isHeld = true;
      else line.expected('as, noise, delay or held');
    }
    return places.flatMap((form) => {
      if (form.kind !== 'word' || form.word.literal) {
        line.fail(
          'bad-statement',
          `Expected an attribute, or a thing and its attribute. Write: ${line.usage}`,
          form.site,
        );
      }
      return form.word.text.includes('.') ? this.ofOne(form, manner) : this.ofAll(form, manner);
    });
  }

  private ofOne(form: Form, manner: Manner): Statement[] {
    const place = this.names.path(form, manner.as === undefined ? 'use' : 'name');
    const last = place?.steps.at(-1);
    if (place === undefined || last?.kind !== 'member') return [];
    const thing = place.steps.length === 1 && place.root instanceof ObjectValue ? place.root : undefined;
    if (thing && this.names.ownThings.has(thing.label!)) this.reportUnlabelled(thing.label!, 'ent', form);
    else this.note(thing, last.name, form);
    return [{ kind: 'sense', site: form.site, place, ...manner }];
  }

  /** `sense level` is short for a loop over `(all level)`. */
  private ofAll(form: Form, manner: Manner): Statement[] {
    const { site, word } = form;
    const name = word.text;
    if (!this.names.has(undefined, name, form)) return [];
    for (const holder of this.names.holders.get(name)!) {
      if (!(holder instanceof ObjectValue)) this.note(undefined, name, form);
      else if (!this.names.ownThings.has(holder.label!)) this.note(holder, name, form);
      else {
        const advice = this.names.adviceOnLabel(holder.label!, 'ent');
        const message = `The ${name} of ${quote(holder.label!)} is not sensed, as the Masterplan has no such label.`;
        this.context.reporter.warning('not-labelled', message + advice, holder.site);
      }
    }
    const variable = this.context.scope.newVariable(word);
    const place = new Path(variable, [{ kind: 'member', name, index: 0 }]);
    const body: Statement[] = [{ kind: 'sense', site, place, ...manner }];
    return [{ kind: 'for', site, variable, among: operation('all', [name], site), body }];
  }

  private note(thing: ObjectValue | undefined, name: string, form: Form): void {
    const attribute = this.names.labelled(name);
    if (attribute) this.readings.push({ site: form.site, thing, attribute });
    else this.reportUnlabelled(name, 'ont', form);
  }

  private reportUnlabelled(name: string, cls: 'ent' | 'ont', form: Form): void {
    const { reporter, files } = this.context;
    const message = `The agent cannot be told of ${quote(name)}, as the Masterplan has no such label.`;
    if (files.isIncomplete) reporter.consequence();
    else reporter.error('not-labelled', message + this.names.adviceOnLabel(name, cls), form);
  }
}
