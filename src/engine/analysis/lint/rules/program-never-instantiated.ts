import { membersOf, ObjectValue } from '../../../terms/value.ts';
import type { Fix } from '../../edits.ts';
import type { Rule } from '../rule.ts';
import { homeOf } from '../study/shortages.ts';
import type { Study } from '../study/study.ts';
import type { ProgramCode } from '../study/survey.ts';
import { fix, linesAtEnd, linesBelow } from '../text/editing.ts';
import { nameOf } from '../text/words.ts';

/** A `pgm` is only text until an `ipgm` or `ins` names it. */
export const programNeverInstantiated: Rule = {
  code: 'program-never-instantiated',
  severity: 'warning',
  *check(study) {
    const { survey, source } = study;
    // A program that instantiates its inputs may get any program that has a view.
    const takesAny = survey.instantiations.some(({ code }) => !(code.members[0] instanceof ObjectValue));
    for (const program of survey.programs.values()) {
      const { code, definition } = program;
      if (
        code !== definition.object ||
        survey.named.has(definition.object) ||
        (takesAny && definition.views.length > 0)
      )
        continue;
      yield {
        at: source.name(definition),
        message: `No ipgm or ins names ${nameOf(code)}, so it never runs.`,
        fixes: [instantiate(study, program)],
      };
    }
  },
};

function instantiate({ survey, flow, source }: Study, program: ProgramCode): Fix | undefined {
  const { definition, code } = program;
  const { label, id } = definition.object;
  const home = homeOf(survey, flow, program);
  // Nothing tells what its arguments, or the time scope of an anti-program, should be.
  if (!label || !home?.label || membersOf(code.members[0]).length > 0 || code.cls.role !== 'pgm') return undefined;
  const run = membersOf(code.members[1]).length > 0 ? 'RUN_ALWAYS' : 'RUN_ONCE';
  const lines = [
    `(ipgm ${label} |[] ${run} MAX_TIME VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever ${home.label} nil 1]]`,
  ];
  const written = source.definition(definition);
  // A loaded file may serve other seeds, which must not change.
  const isBeside = written.tree === source.seed && home.id < id;
  return fix(`Add an ipgm in ${home.label}`, [isBeside ? linesBelow(written, lines) : linesAtEnd(source.seed, lines)]);
}
