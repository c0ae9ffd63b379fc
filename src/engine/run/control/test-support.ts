/** A small agent to steer, and a run that is advanced by hand. */
import { programOf } from '../../language/test-support.ts';
import { DEFAULT_SETTINGS } from '../../settings/settings.ts';
import type { Change, Input } from '../../trace/change.ts';
import type { TraceEvent } from '../../trace/event.ts';
import type { Run, RunOptions } from '../contract.ts';
import { createRun } from '../create-run.ts';

const ACTIVE = '[[SYNC_ONCE now 0 forever primary nil 1]]';

export const LAMP = `; A lamp that stays dark, though the agent believes that turning it makes it brighter.
lamp:(ent 1) |[]
light:(ont 1) |[]
wish:(ent 1) |[]
lit:(cst [] [(fact (mk.val Lamp: light Level: :) T0: T1: : :)] [] [] [stdin] 1) ${ACTIVE}
turning:(mdl [Level: (ti T0: T1:)] [(fact (cmd move [lamp 1] :) C0: C1: : :) (fact (mk.val lamp light Next: :) T2: T3: : :)]
   [Next:(+ Level 1) T2:(+ T0 100ms) T3:(+ T1 100ms)]
   [C0:(- T2 100ms) C1:(- T3 100ms) T0:(- T2 100ms) T1:(- T3 100ms)] [stdin] 0 1 1 1 1) ${ACTIVE}
can_turn:(mdl [] [(fact (icst lit [] [lamp Level:] : :) T0: T1: : :) (fact (imdl turning [Level: (ti T0: T1:)] [Next: T2: T3:] : :) T0: T1: : :)]
   [] [] [stdin] 1 1 1 1 1) ${ACTIVE}
bright:(mdl [] [(fact (mk.val lamp light 1 1) T0: T1: 1 1) (fact wish T0: T1: : :)] [] [] [stdin drives] 1 1 1 1 1) ${ACTIVE}
sense:(pgm [] [] [] [(inj [(fact (mk.val lamp light 0 1) now (+ now 100ms) 1 1) [SYNC_PERIODIC now 1 1 stdin nil]])] 1) |[]
(ipgm sense [] RUN_ALWAYS 100ms VOLATILE SILENT 1) ${ACTIVE}
watch:(pgm [] [(ptn (fact (mk.val lamp light Seen: :) ::) [])] [] [(prb [1 "print" "saw" [Seen]])] 1) |[]
(ipgm watch [] RUN_ALWAYS 0us VOLATILE SILENT 1) ${ACTIVE}
act:(pgm [] [(ptn (fact G:(goal (fact Cmd:(cmd ::) : End: ::) ::) ::) [])] [(= (is_sim G) false)]
   [(inj [(fact Cmd now End 1 1) [SYNC_ONCE now 1 1 stdin nil]])] 1) |[]
(ipgm act [] RUN_ALWAYS 0us VOLATILE SILENT 1) ${ACTIVE}
`;

export function idOf(label: string): number {
  return programOf(LAMP).definitions.findIndex(({ object }) => object.label === label);
}

export function inject(as: 'fact' | 'goal', text: string, forUs = 100_000): Change {
  return { kind: 'inject', as, negated: false, text, forUs };
}

export function edited(old: string, text: string): Change {
  return { kind: 'define', files: { seed: LAMP.replace(old, text) } };
}

interface LiveRun {
  readonly run: Run;
  readonly events: readonly TraceEvent[];
  readonly inputs: readonly Input[];
  /** Each as its time in ms and its text. */
  readonly probes: () => string[];
}

export function live(text = LAMP, options: RunOptions = {}, settings = DEFAULT_SETTINGS): LiveRun {
  const events: TraceEvent[] = [];
  const inputs: Input[] = [];
  const run = createRun(programOf(text), settings, {
    ...options,
    onEvent(event) {
      events.push(event);
      options.onEvent?.(event);
    },
    onInput: (input) => inputs.push(input),
  });
  const probes = (): string[] =>
    events.flatMap((event) =>
      event.kind === 'probe' ? [event.atUs / 1000, event.text, ...event.objects].join(' ') : [],
    );
  return { run, events, inputs, probes };
}
