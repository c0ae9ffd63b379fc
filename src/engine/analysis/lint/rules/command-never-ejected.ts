import { functionName } from '../../../executive/programs/dialect.ts';
import { payloadOf } from '../../../reasoning/fact-pattern.ts';
import { quote } from '../../../language/wording.ts';
import { hasRole, Wildcard, type Value } from '../../../terms/value.ts';
import type { Note, Rule } from '../rule.ts';
import { shapeOf, ShapeIndex } from '../study/shape-index.ts';
import { commandWanted, inputsOf } from '../study/shortages.ts';
import type { Study } from '../study/study.ts';
import { hostOf } from '../study/survey.ts';
import { fix, linesAtEnd } from '../text/editing.ts';

/** The executive only wishes for a command. A program has to pass it to the device. */
export const commandNeverEjected: Rule = {
  code: 'command-never-ejected',
  severity: 'warning',
  *check(study) {
    if (!study.plans) return;
    const { source, survey, names } = study;
    const answered = answeredCommands(study);
    // A command whose arguments disagree is reported as that.
    const reported = new Set(study.misfits.map(({ name }) => name));
    for (const { definition, object, left } of study.models) {
      const [placement] = survey.placementsOf(object);
      const name = hasRole(left.payload, 'cmd') ? functionName(left.payload) : undefined;
      if (
        !placement ||
        name === undefined ||
        reported.has(name) ||
        answered.some(shapeOf(left.payload, survey), () => true)
      )
        continue;
      reported.add(name);
      const related = nearMisses(study, name);
      const group = hostOf(placement)?.label ?? 'primary';
      const ejector = ejectorText(names.after(`eject_${name}`), name, group);
      yield {
        at: source.of(definition, left.fact),
        message: `No program answers a goal for this ${quote(name)} command, so it can be planned but is never sent.`,
        related,
        fixes:
          related.length > 0
            ? []
            : [fix(`Add a program in ${group} that ejects ${name}`, [linesAtEnd(source.seed, ejector)])],
      };
    }
  },
};

/** Where a program answers the same command with other arguments, a second program would only hide the mistake. */
function nearMisses({ survey, source }: Study, name: string): Note[] {
  for (const program of survey.programs.values()) {
    for (const input of inputsOf(survey, program)) {
      const command = commandWanted(shapeOf(input, survey));
      if (command === undefined || functionName(command) !== name) continue;
      return [{ at: source.of(program.definition, input), message: 'This answers it only with other arguments.' }];
    }
  }
  return [];
}

/** A program that takes goals on any command answers them only if it does more than print them or pass them on. */
function answeredCommands({ survey }: Study): ShapeIndex<{ shape: Value }> {
  const answered = new ShapeIndex<{ shape: Value }>();
  for (const program of survey.programs.values()) {
    for (const input of inputsOf(survey, program)) {
      if (!hasRole(survey.resolve(input.members[0]), 'goal')) continue;
      const shape = shapeOf(input, survey);
      const command = commandWanted(shape);
      const goal = payloadOf(shape);
      const isOpen =
        hasRole(goal, 'goal') &&
        (goal.members[0] instanceof Wildcard || payloadOf(goal.members[0]) instanceof Wildcard);
      const acts = program.ejections.length > 0 || program.injections.some(({ object }) => object !== input);
      if (command !== undefined && (acts || functionName(command) !== undefined)) answered.add({ shape: command });
      else if (isOpen && acts) answered.add({ shape: Wildcard.ONE });
    }
  }
  return answered;
}

function ejectorText(label: string, name: string, group: string): string[] {
  return [
    `${label}:(pgm |[] []`,
    `   (ptn (fact Goal:(goal (fact (cmd ${name} Arguments: :) ::) ::) ::) [])`,
    '[]',
    '   (= (is_sim Goal) false)',
    '[]',
    `   (cmd ${name} Arguments 1)`,
    '   (prb [1 "print" "command sent" []])',
    '1) |[]',
    `(ipgm ${label} |[] RUN_ALWAYS MAX_TIME VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever ${group} nil 1]]`,
  ];
}
