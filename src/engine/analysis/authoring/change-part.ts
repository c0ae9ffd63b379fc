/** Sets, adds and removes the parts that `inspect` shows. */
import { quote } from '../../language/wording.ts';
import { localsOf } from '../editor/locals.ts';
import type { TextEdit } from '../edits.ts';
import { lineEndOf } from '../lint/text/editing.ts';
import type { Editing } from './editing.ts';
import { declaring, patternText, term } from './fields.ts';
import type { PartGesture } from './gesture.ts';
import { patternsOf } from './leaves.ts';
import { sectionOf, type Section } from './parts.ts';
import { refuse } from './refusal.ts';
import { adding, removing, replacing } from './replacing.ts';
import { editable, titleOf, type Subject } from './subjects.ts';
import { VariableNames } from './words.ts';

type WithoutTarget<Each> = Each extends unknown ? Omit<Each, 'target'> : never;
export type PartChange = WithoutTarget<PartGesture>;

export function changePart(editing: Editing, subject: Subject, change: PartChange): void {
  editing.revise(subject, partEdits(editing, subject, change));
}

export function partEdits(editing: Editing, subject: Subject, change: PartChange): TextEdit[] {
  const { tree } = editable(subject);
  const section = sectionOf(editing.analysis, subject, change.section);
  const { set, macro, parts } = section;
  const index = change.index ?? parts.length;
  const isAdding = change.kind === 'add-part';
  if (!Number.isInteger(index) || index < 0 || index >= parts.length + Number(isAdding))
    refuse(`There is no such part in the ${section.name} of ${titleOf(subject)}.`);
  const fieldName = change.kind === 'set-part' ? change.field : undefined;
  const field =
    fieldName === undefined
      ? undefined
      : (parts[index]!.fields.find(({ name }) => name === fieldName) ??
        refuse(`This has no field ${quote(fieldName)}.`));
  const text = change.kind === 'remove-part' ? undefined : textFor(editing, subject, section, change);

  if (macro !== undefined) {
    const view = field
      ? `[${parts[index]!.fields.map((each) => (each === field ? text : each.text)).join(' ')}]`
      : text;
    const views = parts
      .map((part) => part.text)
      .toSpliced(index, isAdding ? 0 : 1, ...(view === undefined ? [] : [view]));
    const list =
      views.length === 0 ? '|[]' : editing.viewMacros(editing.order.of(subject)).shorten(`[${views.join(' ')}]`);
    return replacing({ tree, node: macro }, list);
  }
  if (change.kind === 'set-part') return replacing({ tree, node: (field ?? parts[index]!).node }, text!);
  if (set === undefined) refuse(`The ${section.name} of ${titleOf(subject)} are no list that is written out.`);
  if (section.name === 'patterns') checkPatternCount(subject, parts.length + (isAdding ? 1 : -1));
  return text === undefined ? removing({ tree, node: set }, index) : adding({ tree, node: set }, index, text);
}

function checkPatternCount({ kind }: Subject, count: number): void {
  if (kind !== 'state' && count !== 2)
    refuse('A model has two patterns: its cause and its effect. Change one of them.');
  if (count === 0) refuse('A state needs at least one fact.');
}

/** A fact takes the interval of the pattern that it replaces, or of the first. */
function textFor(
  { analysis }: Editing,
  subject: Subject,
  section: Section,
  change: Exclude<PartChange, { kind: 'remove-part' }>,
): string {
  const { tree, object } = subject;
  const { value } = change;
  if (typeof value === 'string') {
    const text = term(value).replace(/\r\n?|\n/g, lineEndOf(tree));
    const declares = object?.cls.isSchema === true && (section.name === 'template' || section.name === 'patterns');
    return declares ? declaring(analysis, text) : text;
  }
  if (section.name !== 'patterns' || ('field' in change && change.field !== undefined))
    refuse('Only a whole pattern can be given as a fact.');
  const names = new VariableNames(analysis, localsOf(subject).keys());
  const { fields = [] } = section.parts[change.kind === 'set-part' ? change.index : 0] ?? {};
  const timings = ['after', 'before'].map((end, index) => {
    const field = fields.find(({ name }) => name === end);
    return field ? tree.source(field.node) : names.take(`T${index}`);
  });
  const replaced = object && change.kind === 'set-part' ? patternsOf(object)[change.index] : undefined;
  return patternText(analysis, value, timings, names, replaced);
}
