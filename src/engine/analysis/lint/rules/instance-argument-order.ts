import type { Rule } from '../rule.ts';
import { reportMisorder } from '../text/misorder.ts';

/** An `icst` or `imdl` lists the right values in the wrong places. */
export const instanceArgumentOrder: Rule = {
  code: 'instance-argument-order',
  severity: 'error',
  *check(study) {
    for (const misorder of study.instances.misordered) {
      yield reportMisorder(
        study,
        misorder,
        (expected, right) => `${expected}, so these values land in each other's places. Write ${right}.`,
      );
    }
  },
};
