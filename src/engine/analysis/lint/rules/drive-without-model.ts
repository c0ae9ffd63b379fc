import { trafficOf } from '../../../language/faculties/traffic.ts';
import { hasRole, membersOf, ObjectValue, Wildcard, type Value } from '../../../terms/value.ts';
import { payloadOf } from '../../../reasoning/fact-pattern.ts';
import type { Rule } from '../rule.ts';
import { inputsOf } from '../study/shortages.ts';
import { shapeOf } from '../study/shape-index.ts';
import type { Study } from '../study/study.ts';
import { append, hostOf, type Placement } from '../study/survey.ts';
import { hostIn, moveView } from '../text/moving.ts';
import { nameOf } from '../text/words.ts';

/** Only a top-level model, or a faculty that says so, takes up a drive. */
export const driveWithoutModel: Rule = {
  code: 'drive-without-model',
  severity: 'warning',
  *check(study) {
    const { source, flow } = study;
    const takers = study.plans ? takersOfDrives(study) : new Map<Value, Placement[]>();
    const { definitions, classes } = study.program;
    const pursued = definitions
      .flatMap(({ object }) => trafficOf(object, 'reads', classes))
      .filter(({ isPursued }) => isPursued);
    for (const { drive, target, placement } of study.goals) {
      if (!(drive instanceof ObjectValue) || pursued.some(({ payload }) => mayBe(payload, drive))) continue;
      const models = takers.get(drive);
      const [model] = models ?? [];
      if (models === undefined) {
        const holder = target instanceof ObjectValue ? study.definitionOf(target) : placement.definition;
        const message = `No model has the drive ${nameOf(drive)} on its right side, so raising it leads to no plan.`;
        yield { at: source.of(holder, target), message };
      } else if (model && !models.some((each) => flow.routes.reaches(hostOf(placement), hostOf(each), true))) {
        const [from, to] = [hostOf(placement)!, hostOf(model)!];
        const isModelAstray = flow.routes.primaries.includes(from);
        yield {
          at: hostIn(source, placement),
          message: `The drive ${nameOf(drive)} is raised in ${nameOf(from)}, which does not reach its model in ${nameOf(to)}, so it leads to no plan.`,
          related: [{ at: hostIn(source, model), message: 'The model runs here.' }],
          fixes: [isModelAstray ? moveView(source, model, from) : moveView(source, placement, to)],
        };
      }
    }
  },
};

function mayBe(payload: Value, drive: ObjectValue): boolean {
  return payload instanceof ObjectValue ? payload === drive : hasRole(payload, 'ent');
}

/** The views of the top-level models of each drive. No views, where a program answers the drive itself. */
function takersOfDrives({ survey }: Study): Map<Value, Placement[]> {
  const takers = new Map<Value, Placement[]>();
  for (const { code } of survey.schemas) {
    const [, right] = code.cls.role === 'mdl' ? membersOf(code.members[1]) : [];
    const drive = payloadOf(right);
    if (!hasRole(drive, 'ent')) continue;
    takers.set(drive, takers.get(drive) ?? []);
    for (const placement of survey.placementsOf(code)) append(takers, drive, placement);
  }
  for (const program of survey.programs.values()) {
    for (const input of inputsOf(survey, program)) {
      const goal = survey.resolve(input.members[0]);
      const wanted = hasRole(goal, 'goal') ? payloadOf(shapeOf(goal.members[0] ?? Wildcard.ONE, survey)) : null;
      if (hasRole(wanted, 'ent') && program.injections.length + program.ejections.length > 0) takers.set(wanted, []);
    }
  }
  return takers;
}
