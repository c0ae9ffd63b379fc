/**
 * Whether a model may fire.
 *
 * With weak requirement models, it needs an entry of one of them, which also fills its template. The newest entry of
 * a strong one blocks it, unless the weak entry is strictly more confident.
 */
import type { Bindings } from '../terms/evaluate.ts';
import { isOpen } from '../terms/pattern-index.ts';
import { membersOf, partsOf } from '../terms/value.ts';
import type { Belief } from './belief.ts';
import { Model } from './model.ts';
import type { World } from './world.ts';

/** One way in which the model is enabled. */
export interface Grant {
  readonly bindings: Bindings;
  readonly entry: Belief | undefined;
  /** The entry prevailed over a strong one. */
  readonly overrode: boolean;
}

export interface Clearance {
  /** Newest entry first. */
  readonly granted: readonly Grant[];
  /** Those that a strong entry has struck down. */
  readonly overruled: readonly Grant[];
  /** Those that a weak entry without force would give. */
  readonly tentative: readonly Grant[];
  /** Every entry that applied, with or without force. Their models are rated with the outcome. */
  readonly applied: readonly Belief[];
}

const NONE: readonly never[] = [];

/** `currentUs` admits only the entries whose interval holds that time. */
export function checkRequirements(model: Model, bindings: Bindings, world: World, currentUs?: number): Clearance {
  const candidates: Grant[] = needsWeakEntry(model) ? [] : [{ bindings, entry: undefined, overrode: false }];
  if (model.requirements.length === 0) return { granted: candidates, overruled: NONE, tentative: NONE, applied: NONE };

  const tentative: Grant[] = [];
  const applied: Belief[] = [];
  const entries = world.entries(model, model.code.buildInstance(bindings));
  for (let i = entries.length - 1; i >= 0; i--) {
    const entry = entries[i]!;
    const filled = currentUs !== undefined && entry.afterUs > currentUs ? undefined : apply(model, entry, bindings);
    if (filled === undefined) continue;
    applied.push(entry);
    if (!entry.negated) (entry.hasForce ? candidates : tentative).push({ bindings: filled, entry, overrode: false });
  }
  const clearance = { granted: candidates, overruled: NONE, tentative, applied };
  // The entries of a deleted requirement stand while another is left: if it was the newest, its low confidence decides.
  return applied.some(isBlock) && model.canBeBlocked ? afterBlocks(model, clearance) : clearance;
}

export function isBlock({ negated, hasForce }: Belief): boolean {
  return negated && hasForce;
}

function afterBlocks(model: Model, { granted: candidates, tentative, applied }: Clearance): Clearance {
  const blocks = applied.filter(isBlock);
  const [granted, overruled]: [Grant[], Grant[]] = [[], []];
  for (const grant of candidates) {
    const found = blocks.find((block) => apply(model, block, grant.bindings));
    const newest = found && grant.entry && isVagueGuess(found) ? undefined : found;
    const overrode = newest !== undefined && grant.entry !== undefined && grant.entry.confidence > newest.confidence;
    (newest === undefined || overrode ? granted : overruled).push({
      bindings: grant.bindings,
      entry: grant.entry,
      overrode,
    });
  }
  return { granted, overruled, tentative, applied };
}

/** Only active requirements count, unless the model has a template, which nothing else can fill. */
export function needsWeakEntry(model: Model): boolean {
  const { requirements } = model;
  for (let i = 0; i < requirements.length; i++) {
    const requirement = requirements[i]!;
    if (requirement.kind === 'weak-requirement' && (requirement.isActive || model.template.length > 0)) return true;
  }
  return false;
}

/**
 * A learned block that cannot say for which template it holds, as when it blames an earlier frame. It is rated, but as
 * in OpenAERA it does not overrule a weak entry.
 */
function isVagueGuess({ by, payload }: Belief): boolean {
  return by instanceof Model && by.isGuess && membersOf(partsOf(payload)[1]).some(isOpen);
}

/** An entry applies if its instance matches what is bound and its interval overlaps L's, which it then narrows. */
function apply(model: Model, entry: Belief, bindings: Bindings): Bindings | undefined {
  const filled = bindings.slice();
  const matches = model.code.matchInstance(entry.payload, filled, model.reasoner.tolerance);
  return matches && model.left.narrow(filled, entry.afterUs, entry.beforeUs) ? filled : undefined;
}
