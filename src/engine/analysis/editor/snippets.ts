/**
 * The constructs that are long, and nearly the same each time. They use only the standard library.
 * Guarded by test/examples/snippets.test.ts, which runs an agent made of them.
 */
import { activeIn, GROUP_VIEW, NAME_VIEW } from '../authoring/layout.ts';
import { Rank, type Candidate } from './candidates.ts';
import { code, paragraphs, prose } from './markdown.ts';
import type { Slot } from './slots.ts';

const ACTIVE_VIEW = activeIn('primary');
const RATED = `[stdin] 1 1 1 1 1) ${ACTIVE_VIEW}`;
const started = (name: string): string => `1) |[]\n(ipgm ${name} [] RUN_ALWAYS 0us VOLATILE SILENT 1) ${ACTIVE_VIEW}`;

/** `$1` is a place to fill in, and `${1:text}` gives it a first text. */
const DEFINITIONS: Readonly<Record<string, readonly [summary: string, body: string]>> = {
  entity: ['A thing in the world, or a drive', `\${1:thing}:(ent 1) ${NAME_VIEW}`],
  attribute: ['An attribute, or a value that is a word', `\${1:attribute}:(ont 1) ${NAME_VIEW}`],
  reading: [
    'A fact that the agent senses in the first frame',
    `\${1:reading}:(mk.val \${2:thing} \${3:attribute} \${4:0} 1) |[]
(fact $1 0s:0ms:0us 0s:100ms:0us 1 1) [[SYNC_PERIODIC now 1 1 stdin nil]]`,
  ],
  state: [
    'Facts that hold together',
    `\${1:state}:(cst [] []
   (fact (mk.val \${2:Thing:} \${3:attribute} \${4:Value:} :) T0: T1: : :)
|[]
|[]
[stdin] 1) ${ACTIVE_VIEW}`,
  ],
  'command-model': [
    'A command that takes a value from one thing to another, with its state and requirement',
    `\${1:step}_ready:(cst [] []
   (fact (mk.val Thing: \${2:attribute} \${3:before} :) T0: T1: : :)
|[]
|[]
[stdin] 1) ${ACTIVE_VIEW}

$1:(mdl [Thing: (ti T0: T1:)] []
   (fact (cmd \${4:move} [Thing:] :) C0: C1: : :)
   (fact (mk.val Thing: $2 \${5:after} :) T2: T3: : :)
[]
   T2:(+ T0 100ms)
   T3:(+ T1 100ms)
[]
   C0:(- T2 100ms)
   C1:(- T3 100ms)
   T0:(- T2 100ms)
   T1:(- T3 100ms)
${RATED}

$1_works:(mdl [] []
   (fact (icst $1_ready [] [Thing:] : :) T0: T1: : :)
   (fact (imdl $1 [Thing: (ti T0: T1:)] [T2: T3:] : :) T0: T1: : :)
|[]
|[]
${RATED}`,
  ],
  drive: [
    'A drive, the model that says what meets it, and the program that raises it at each reading',
    `\${1:wish}:(ent 1) ${NAME_VIEW}
$1_met:(mdl [] []
   (fact (mk.val \${2:thing} \${3:attribute} \${4:wanted} 1) T0: T1: 1 1)
   (fact $1 T0: T1: : :)
|[]
|[]
[stdin drives] 1 1 1 1 1) ${ACTIVE_VIEW}

raise_$1:(pgm [] []
   (ptn (fact (mk.val $2 $3 Value: :) After: Before: ::) [])
[]
   (<> Value $4)
[]
   (inj [Wish:(fact $1 After (+ Before \${5:300ms}) 1 1) []])
   (inj [Goal:(goal Wish self nil 1) []])
   (inj [(fact Goal (+ After 10ms) (+ After 10ms) 1 1) [SYNC_ONCE (+ After 10ms) 1 4 primary nil]])
${started('raise_$1')}`,
  ],
  ejector: [
    'The program that sends a command to the device once the agent has chosen it',
    `eject_\${1:move}:(pgm [] []
   (ptn (fact Goal:(goal (fact (cmd $1 [Thing:] :) ::) ::) ::) [])
[]
   (= (is_sim Goal) false)
[]
   (cmd $1 [Thing] 1)
${started('eject_$1')}`,
  ],
  effect: [
    'A stand-in for a device: the reading that follows a command, one frame later',
    `after_\${1:move}:(pgm [] []
   (ptn (fact Goal:(goal (fact Command:(cmd $1 [Thing:] :) : Before: ::) ::) ::) [])
[]
   (= (is_sim Goal) false)
[]
   (inj [(fact Command now Before 1 1) [SYNC_ONCE now 1 1 stdin nil]])
   (inj [Reading:(mk.val Thing \${2:attribute} \${3:after} 1) []])
   (inj [(fact Reading Before (+ Before 100ms) 1 1) [SYNC_PERIODIC Before 1 1 stdin nil]])
${started('after_$1')}`,
  ],
  program: [
    'A program that prints what it sees, and its instance',
    `\${1:watch}:(pgm [] []
   (ptn (fact (mk.val \${2:thing} \${3:attribute} Value: :) ::) [])
|[]
[]
   (prb [1 "print" "\${4:Seen:}" [Value]])
${started('$1')}`,
  ],
  group: ['A group that is updated once a frame', `\${1:group}:(std_grp 2 0 0 0 []) ${GROUP_VIEW}`],
};

const VIEW_LISTS: ReadonlyMap<string, string> = new Map([
  ['view', '[[SYNC_ONCE now ${1:0} forever ${2:root} nil]]'],
  ['pgm_view', '[[SYNC_ONCE now 0 forever ${1:primary} nil ${2:1}]]'],
  ['grp_view', '[[SYNC_ONCE now 0 forever ${1:root} nil COV_OFF 0]]'],
]);

export function definitionSnippets(): Candidate[] {
  return Object.entries(DEFINITIONS).map(([label, [summary, body]]) => snippet(label, summary, `${body}\n`));
}

/** The view list that suits the class of a definition. */
export function viewSnippets({ type }: Slot): Candidate[] {
  const body = VIEW_LISTS.get(type.element?.className ?? '');
  return body === undefined ? [] : [snippet('view', 'Puts the object in a group', body)];
}

/** The text of a snippet, with each place filled from `answers` or else by its first text. */
export function fillSnippet(body: string, answers: readonly string[] = []): string {
  const texts = new Map(answers.map((answer, index) => [String(index + 1), answer]));
  return body.replace(
    /\\([$}\\])|\$(\d)|\$\{(\d):([^}]*)\}/g,
    (_, escaped?: string, again?: string, first?: string, text?: string) => {
      if (first !== undefined && !texts.has(first)) texts.set(first, text ?? '');
      return escaped ?? texts.get(again ?? first ?? '') ?? '';
    },
  );
}

function snippet(label: string, summary: string, body: string): Candidate {
  const markdown = (): string => paragraphs(prose(`${summary}.`), code(fillSnippet(body).trimEnd()));
  return {
    label,
    rank: Rank.Expected,
    details: () => ({ kind: 'snippet', detail: summary, markdown: markdown(), snippet: body }),
  };
}
