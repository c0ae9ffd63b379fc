import type { Rule } from '../rule.ts';
import { reportMisorder } from '../text/misorder.ts';

/** The same, where only the names say so. It may be a relation that is read backwards on purpose. */
export const instanceArgumentNames: Rule = {
  code: 'instance-argument-names',
  severity: 'warning',
  *check(study) {
    for (const misorder of study.instances.misnamed) {
      yield reportMisorder(
        study,
        misorder,
        (expected) => `${expected}, and these are the same names in another order, so each gets another's value.`,
      );
    }
  },
};
