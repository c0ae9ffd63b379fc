/** What a run had learned at some point of its trace, which is all that a recording or a live run can offer. */
import { readLiteral } from '../../language/syntax/literal.ts';
import { printNumber } from '../../terms/print.ts';
import { membersOf, ObjectValue } from '../../terms/value.ts';
import { mapWords } from '../authoring/words.ts';
import type { Analysis } from '../editor/analysis.ts';
import { ViewMember } from '../lint/study/survey.ts';

export interface Lesson {
  /** As in its `learned` event. */
  readonly name: string;
  readonly text: string;
  /** From its last `rated` event, and the `sr` of the one before. */
  readonly rating?: { readonly strength: number; readonly cnt: number; readonly sr: number; readonly dsr?: number };
  readonly isPhasedOut?: boolean;
}

/** The four ratings and the threshold that end a model. */
const RATINGS = /(?: \S+){4}( \S+\))$/;
const OUTPUT_GROUP = /\[([^\s[\]]+)\][^[\]]*$/;

/** The lessons as definitions. `run` is the Masterplan that they were learned with. */
export function lessonsAsText(lessons: readonly Lesson[], run: Analysis): string {
  const learners = groupsOfLearners(run);
  const definitions = lessons.map(({ name, text, rating, isPhasedOut = false }) => {
    const declared = withVariablesDeclared(text, run);
    const numbers =
      rating && [rating.strength, rating.cnt, rating.sr, rating.dsr ?? rating.sr].map((n) => printNumber(n));
    const rate = numbers?.[2] ?? '1';
    const hosts = learners.get(OUTPUT_GROUP.exec(text)?.[1]) ?? ['primary', 'secondary'];
    const levels = (isPhasedOut ? ['0', rate] : [rate]).slice(0, hosts.length);
    const views = levels.map((act, index) => `[SYNC_ONCE now 0 forever ${hosts[index]} nil ${act}]`);
    return `${name}:${numbers ? declared.replace(RATINGS, ` ${numbers.join(' ')}$1`) : declared} [${views.join(' ')}]\n`;
  });
  return definitions.join('');
}

/** An event's text declares no variable. Learning names each with a capital, and as no label is named. */
function withVariablesDeclared(text: string, run: Analysis): string {
  const { heads, functions } = run.names.declarations;
  const settled = new Set(Array.from(text.matchAll(/\(i(?:cst|mdl) (\S+)/g), ([, target]) => target));
  return mapWords(text, (word, isAssigned) => {
    const isName = [settled, run.labels, heads, functions].some((names) => names.has(word));
    if (isAssigned || isName || /^[\p{Ll}\d]/u.test(word) || readLiteral(word)) return word;
    settled.add(word);
    return `${word}:`;
  });
}

/** The primary and secondary group of each auto-focus, by the group that it is in, to which what it learns reports. */
function groupsOfLearners({ names }: Analysis): Map<string | undefined, (string | undefined)[]> {
  const focuses = names.definitions.filter(({ object }) => object.members[0] === 'auto_focus');
  return new Map(
    focuses.flatMap(({ object, views }) => {
      const groups = membersOf(object.members[1]).filter((argument) => argument instanceof ObjectValue);
      const hosts = views.map((view) => view[ViewMember.HOST]).filter((host) => host instanceof ObjectValue);
      return hosts.map((host) => [host.label, groups.map(({ label }) => label)] as const);
    }),
  );
}
