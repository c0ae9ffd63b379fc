/** Copies a definition, or puts it in another group. */
import { maxBy } from 'es-toolkit';
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import type { Analysis } from '../editor/analysis.ts';
import { mentionsIn } from '../editor/mentions.ts';
import { applyEdits } from '../edits.ts';
import { lineEndOf } from '../lint/text/editing.ts';
import { capital } from '../lint/text/words.ts';
import { changePart } from './change-part.ts';
import type { Editing } from './editing.ts';
import { patternsOf, targetOf } from './leaves.ts';
import { sectionOf } from './parts.ts';
import { isWritable } from './placement.ts';
import { refuse } from './refusal.ts';
import { editable, instancesOf, subjectAt, titleOf, type Subject } from './subjects.ts';

/** A program is where its instances are. @returns the subject's label */
export function moveToGroup(editing: Editing, subject: Subject, group: Subject): string | undefined {
  const { analysis } = editing;
  if (group.kind !== 'group' || group.name === undefined)
    refuse(`${capital(titleOf(group))} is not a group with a label.`);
  const placed = (subject.kind === 'program' ? instancesOf(analysis, subject) : [subject]).filter(
    (each) => each.object && sectionOf(analysis, editable(each), 'views').parts.length > 0,
  );
  if (placed.length === 0) refuse(`${capital(titleOf(subject))} is in no group. Give it a view first.`);
  for (const each of placed)
    changePart(editing, each, { kind: 'set-part', section: 'views', index: 0, field: 'group', value: group.name });
  return subject.name;
}

/** Without these a copy would do nothing: a program's instances, and a model's requirements. */
function companionsOf(analysis: Analysis, subject: Subject): Subject[] {
  if (subject.kind === 'program') return instancesOf(analysis, subject);
  return analysis.names.definitions
    .filter(({ object }) => object.cls.role === 'mdl' && targetOf(payloadOf(patternsOf(object)[1])) === subject.object)
    .filter(() => subject.object?.cls.role === 'mdl')
    .map(({ object }) => subjectAt(analysis, analysis.writtenAt(object.site)));
}

/** @returns the label of the copy */
export function duplicate(editing: Editing, subject: Subject, chosen: string | undefined): string | undefined {
  const { analysis, order } = editing;
  const { name } = subject;
  if (subject.object === undefined) refuse(`${capital(titleOf(subject))} cannot be duplicated. Create another.`);
  const label = name && (chosen === undefined ? editing.invented(name) : editing.chosen(chosen));
  const originals = [subject, ...companionsOf(analysis, subject)];
  const labelFor = (old: string): string =>
    old === name ? label! : editing.invented(old.replace(name!, () => label!));
  const labels = new Map(
    originals.flatMap((each) => (each.name === undefined ? [] : [[each.name, labelFor(each.name)]])),
  );
  const last = maxBy(originals, (each) => order.of(each))!;
  const tree = isWritable(last.tree) ? last.tree : editing.tree;
  const copies = originals.map((original) => {
    const from = original.tree.start(original.node);
    const edits = mentionsIn(analysis, original)
      .filter((mention) => mention.kind === 'label' && labels.has(mention.name))
      .map(({ start, end, name: old }) => ({
        file: tree.file,
        start: start - from,
        end: end - from,
        text: labels.get(old)!,
      }));
    return applyEdits(original.tree.source(original.node), edits);
  });
  const text = copies.join(subject.kind === 'program' ? '\n' : '\n\n').replace(/\r\n?|\n/g, lineEndOf(tree));
  const offset = tree === last.tree ? tree.end(last.node) : undefined;
  editing.add(text, { tree, offset, continuesRun: !/[\r\n]/.test(text), isCopy: true });
  return label;
}
