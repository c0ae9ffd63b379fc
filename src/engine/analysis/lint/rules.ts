import type { Rule } from './rule.ts';
import { activationUnderThreshold } from './rules/activation-under-threshold.ts';
import { commandArgumentUnassigned } from './rules/command-argument-unassigned.ts';
import { commandArguments } from './rules/command-arguments.ts';
import { commandDoesNothing } from './rules/command-does-nothing.ts';
import { commandNeverEjected } from './rules/command-never-ejected.ts';
import { commandNotInWorld } from './rules/command-not-in-world.ts';
import { controlOutOfRange } from './rules/control-out-of-range.ts';
import { driveStartsNextFrame } from './rules/drive-starts-next-frame.ts';
import { driveWithoutModel } from './rules/drive-without-model.ts';
import { ejectorOutsidePrimary } from './rules/ejector-outside-primary.ts';
import { emptyInterval } from './rules/empty-interval.ts';
import { facultyReadingAbsent } from './rules/faculty-reading-absent.ts';
import { guardNamesObject } from './rules/guard-names-object.ts';
import { guardOverridesTemplate } from './rules/guard-overrides-template.ts';
import { guardReadsUnassigned } from './rules/guard-reads-unassigned.ts';
import { guardWithoutInput } from './rules/guard-without-input.ts';
import { guardsContradict } from './rules/guards-contradict.ts';
import { guardsNotInverse } from './rules/guards-not-inverse.ts';
import { inputsNeverReachGroup } from './rules/inputs-never-reach-group.ts';
import { instanceArgumentNames } from './rules/instance-argument-names.ts';
import { instanceArgumentOrder } from './rules/instance-argument-order.ts';
import { instanceArguments } from './rules/instance-arguments.ts';
import { leftSideUntimed } from './rules/left-side-untimed.ts';
import { malformedView } from './rules/malformed-view.ts';
import { neverInAGroup } from './rules/never-in-a-group.ts';
import { neverSensed } from './rules/never-sensed.ts';
import { notInOpenaera } from './rules/not-in-openaera.ts';
import { numberTimesDuration } from './rules/number-times-duration.ts';
import { patternNeverProduced } from './rules/pattern-never-produced.ts';
import { payloadWrittenInline } from './rules/payload-written-inline.ts';
import { programArguments } from './rules/program-arguments.ts';
import { programNeverInstantiated } from './rules/program-never-instantiated.ts';
import { rightSideUnassigned } from './rules/right-side-unassigned.ts';
import { saliencyUnderThreshold } from './rules/saliency-under-threshold.ts';
import { staleInput } from './rules/stale-input.ts';
import { successRateZero } from './rules/success-rate-zero.ts';
import { templateWithoutRequirement } from './rules/template-without-requirement.ts';
import { timeWithoutUnit } from './rules/time-without-unit.ts';
import { timestampComparedWithDuration } from './rules/timestamp-compared-with-duration.ts';
import { timestampsAdded } from './rules/timestamps-added.ts';
import { typeMismatch } from './rules/type-mismatch.ts';
import { unusedDefinition } from './rules/unused-definition.ts';
import { unusedMacro } from './rules/unused-macro.ts';
import { worldRuleUnreachable } from './rules/world-rule-unreachable.ts';

/** Each is documented in docs/lint.md, with an example that a test checks. */
export const RULES: readonly Rule[] = [
  activationUnderThreshold,
  commandArgumentUnassigned,
  commandArguments,
  commandDoesNothing,
  commandNeverEjected,
  commandNotInWorld,
  controlOutOfRange,
  driveStartsNextFrame,
  driveWithoutModel,
  ejectorOutsidePrimary,
  emptyInterval,
  facultyReadingAbsent,
  guardNamesObject,
  guardOverridesTemplate,
  guardReadsUnassigned,
  guardWithoutInput,
  guardsContradict,
  guardsNotInverse,
  inputsNeverReachGroup,
  instanceArgumentNames,
  instanceArgumentOrder,
  instanceArguments,
  leftSideUntimed,
  malformedView,
  neverInAGroup,
  neverSensed,
  notInOpenaera,
  numberTimesDuration,
  patternNeverProduced,
  payloadWrittenInline,
  programArguments,
  programNeverInstantiated,
  rightSideUnassigned,
  saliencyUnderThreshold,
  staleInput,
  successRateZero,
  templateWithoutRequirement,
  timeWithoutUnit,
  timestampComparedWithDuration,
  timestampsAdded,
  typeMismatch,
  unusedDefinition,
  unusedMacro,
  worldRuleUnreachable,
];
