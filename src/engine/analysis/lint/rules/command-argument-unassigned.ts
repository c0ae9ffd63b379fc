import { hasRole } from '../../../terms/value.ts';
import { backwardGuardsFix } from '../backward-guards.ts';
import type { Rule } from '../rule.ts';
import { unassigned } from '../study/models.ts';
import { listed, nameOf } from '../text/words.ts';

/** Going backward, an argument of a model's command gets no value. */
export const commandArgumentUnassigned: Rule = {
  code: 'command-argument-unassigned',
  severity: 'error',
  *check({ models, source, plans }) {
    for (const model of plans ? models : []) {
      const { definition, object, left, right, backward } = model;
      const missing = hasRole(left.payload, 'cmd') ? unassigned(model, right, left.variables) : [];
      if (missing.length === 0) continue;
      yield {
        at: source.of(definition, left.fact),
        message: `No template, right side or backward guard gives ${listed(missing)} a value, so a plan through ${nameOf(object)} cannot send its command.`,
        related: [{ at: source.of(definition, backward), message: 'These are the backward guards.' }],
        fixes: [backwardGuardsFix(source, model, missing)],
      };
    }
  },
};
