/** Tries a program's own compiled patterns, guards and productions on what one instance of it was offered. */
import type { MemoryObject } from '../../executive/object.ts';
import { programDialect } from '../../executive/programs/dialect.ts';
import { passes, takes } from '../../executive/programs/pattern.ts';
import { ProgramCode } from '../../executive/programs/program-code.ts';
import type { ProgramScope } from '../../executive/programs/scope.ts';
import type { View } from '../../executive/view.ts';
import type { Location } from '../../language/diagnostic.ts';
import { counted } from '../../language/wording.ts';
import { TOOL_LIMITS } from '../../settings/tool-limits.ts';
import { claimOf, overlap } from '../../terms/claim.ts';
import { compileCode, type Bindings } from '../../terms/evaluate.ts';
import { Duration, MAX_TIME_US, Timestamp } from '../../terms/time.ts';
import { Expression, Labelled, membersOf, partsOf, type Value, type Variable } from '../../terms/value.ts';
import { variablesOf } from '../../terms/variables.ts';
import type { Cause } from './answer.ts';
import { gapOf, whyGuardFails, whyNoResult, type Scene } from './code-faults.ts';
import { filled, mayMatch } from './difference.ts';
import type { Sighting, Span } from './history.ts';
import { whyAsleep } from './inactivity.ts';
import { whyNoInput } from './missing-input.ts';
import { originsOf, viewOf } from './producers.ts';
import type { Replay } from './replay.ts';
import { ending, FurthestTry, likeliest, via, Weight, type Trail } from './trail.ts';
import { withUpstream } from './upstream.ts';
import { during, say, sayClaim, sayGap, sayInput, time } from './words.ts';

/** Combinations of inputs to try for one instance. */
const MOST_TRIES = TOOL_LIMITS.trialCombinations;
const SIBLING_MARGIN = 0.2;

/** A guard on the times of two inputs that have none in common. */
function outOfStep(cause: Cause, guard: Value, inputs: readonly Sighting[], evaluate: Scene['evaluate']): Cause {
  const times = variablesOf(guard).map(evaluate);
  if (cause.reason !== 'guard-false' || times.length < 2 || !times.every((each) => each instanceof Timestamp))
    return cause;
  const claims = inputs.flatMap(({ object }) => claimOf(object) ?? []);
  const [a, b] = claims.flatMap((one) =>
    claims.flatMap((other) => (one === other || overlap(one, other) ? [] : [one, other])),
  );
  if (a === undefined || b === undefined) return cause;
  return {
    ...cause,
    reason: 'no-overlap',
    nearestMiss: `${sayClaim(a)} holds ${during(a)}, and ${sayClaim(b)} ${during(b)}. ${sayGap(a, b)}`,
    nextStep: 'Give the facts intervals that overlap, or change the guard.',
  };
}

/** One view of an `ipgm`, run again on what it was offered. */
export class Trial {
  private readonly code: ProgramCode;
  /** Each `ptn`, as written. */
  private readonly written: readonly Value[];
  private readonly args: Bindings = [];
  private readonly name: string;
  private readonly timeScopeUs: number;
  private readonly furthest = new FurthestTry();
  private triesLeft = MOST_TRIES;

  constructor(
    private readonly replay: Replay,
    private readonly view: View,
    private readonly source: Expression,
    private readonly span: Span,
    private readonly wishes: Bindings,
  ) {
    const [, args, , tsc] = view.object.members;
    this.code = new ProgramCode(source);
    this.written = membersOf(source.members[1]).map(withoutLabel);
    this.name = view.object.name;
    this.timeScopeUs = tsc instanceof Duration ? tsc.us : 0;
    for (const [i, pattern] of this.code.template.entries()) {
      const arg = membersOf(args)[i];
      if (arg !== undefined) takes(pattern, arg, this.scope(this.args, []));
    }
  }

  explain(): Trail | undefined {
    const { replay, view, span } = this;
    if (!this.grantsWishes(this.args)) return this.forOthers();
    const firedUs = replay.chronicle.actedUs(view.object, { fromUs: 0, toUs: span.toUs });
    const asleep = firedUs !== undefined && firedUs >= span.fromUs ? undefined : whyAsleep(replay, view);
    if (asleep) return asleep;
    const isTimed = this.written.length === 0 || this.source.cls.role === '|pgm';
    const trail = isTimed ? this.whyNotOnTime(firedUs) : this.whyNotOnInputs();
    // A program that fires only once may have done so for other values than those wished for.
    if (trail || (this.wishes.length === 0 && replay.chronicle.actedUs(view.object, span) !== undefined)) return trail;
    return this.whyStopped(firedUs);
  }

  private forOthers(): Trail {
    const text = `This instance of ${this.name} has other arguments: ${say(this.view.object.members[1])}.`;
    return ending(
      {
        reason: 'arguments-differ',
        text,
        location: this.member(1),
        nextStep: 'Add an instance with the arguments needed.',
      },
      Weight.ASIDE,
    );
  }

  /** Its inputs would have done. */
  private whyStopped(firedUs: number | undefined): Trail | undefined {
    const { replay, view, name } = this;
    if (firedUs !== undefined && view.object.members[2] !== true) {
      const text = `${name} has RUN_ONCE, and had already fired at ${time(firedUs)}.`;
      return ending({ reason: 'spent', text, location: this.member(2), nextStep: 'Give it RUN_ALWAYS.' }, Weight.NEAR);
    }
    if (!view.ended || replay.chronicle.actedUs(view.object, this.span) !== undefined) return undefined;
    const text = `The view of ${name} had run out of resilience before its inputs came.`;
    return ending({
      reason: 'no-view',
      text,
      location: replay.places.view(view.object, view.host),
      nextStep: 'Give the view a resilience of forever.',
    });
  }

  private whyNotOnTime(firedUs: number | undefined): Trail | undefined {
    const { replay, name, timeScopeUs, written } = this;
    if (!this.completes([], this.args)) return this.furthest.explain();
    if (firedUs !== undefined || timeScopeUs >= MAX_TIME_US) return undefined;
    const text =
      written.length > 0
        ? `${name} fires only once its inputs have stayed away for ${time(timeScopeUs)}, and they never did.`
        : `${name} waits ${time(timeScopeUs)} before it fires, and only ${time(replay.nowUs - this.view.ijtUs)} have passed.`;
    return ending(
      { reason: 'deadline', text, location: this.member(3), nextStep: 'Shorten its time scope, or run for longer.' },
      Weight.CONDITION,
    );
  }

  private whyNotOnInputs(): Trail | undefined {
    const { replay, view, span, written } = this;
    const waitUs = written.length === 1 ? 0 : this.timeScopeUs > 0 ? this.timeScopeUs : Infinity;
    const offered = replay.history
      .within({ ...span, fromUs: Math.max(span.fromUs - waitUs, view.ijtUs - replay.frameUs) })
      .filter(({ group, isOffered }) => isOffered && group === view.host);
    const candidates = written.map((_, i) => offered.filter((input) => this.bind(i, input.view, this.args)));
    const missing = [...candidates.keys()].filter((i) => candidates[i]?.length === 0);
    if (missing.length > 0)
      return likeliest(missing.map((i) => this.whyUnfilled(i, this.args))) ?? this.unfilled(missing[0] ?? 0);
    const trail = this.joins(candidates, [], this.args) ? undefined : this.furthest.explain();
    const supplies = written.map((pattern) => ({
      wanted: filled(partsOf(pattern)[0] ?? null, this.args),
      group: view.host,
    }));
    const isOnGuard =
      trail !== undefined &&
      trail.chain.length === 1 &&
      trail.weight >= Weight.CONDITION &&
      trail.weight < Weight.DEFECT;
    return isOnGuard && trail.awaitsGoal !== true ? withUpstream(replay, trail, supplies) : trail;
  }

  private whyUnfilled(i: number, values: Bindings): Trail | undefined {
    const { replay, view, span, name: who } = this;
    const known = Array.from(
      { length: Math.max(values.length, this.wishes.length) },
      (_, slot) => values[slot] ?? this.wishes[slot],
    );
    const pattern = this.written[i];
    return whyNoInput(replay, {
      who,
      wanted: filled(partsOf(pattern)[0] ?? null, known),
      takes: (object) => this.bindObject(i, object, this.scope(values.slice(), [])),
      group: view.host,
      span,
      location: replay.places.of(pattern),
      view: { text: `the view of ${who}`, location: replay.places.view(view.object, view.host) },
      isProgram: true,
      isSecondHand: this.hasOtherInputs(i),
    });
  }

  /** Whether the pattern has matched, but for what is asked of it now. */
  private hasOtherInputs(i: number): boolean {
    const pattern = this.code.inputs[i];
    const isMatch = ({ object, group }: Sighting): boolean =>
      group === this.view.host && pattern?.skeleton(object, this.scope(this.args.slice(), [])) === true;
    return this.wishes.length > 0 && this.replay.history.sightings.some(isMatch);
  }

  /** For an input that only this very program could lead to. */
  private unfilled(i: number): Trail {
    const text = `${this.name} waits for an input that depends on ${this.name} itself.`;
    return ending(
      { reason: 'no-input', text, location: this.replay.places.of(this.written[i]), nextStep: 'Inject the first one.' },
      Weight.ASIDE,
    );
  }

  /** @returns whether some combination gets all the way */
  private joins(candidates: readonly (readonly Sighting[])[], chosen: readonly Sighting[], values: Bindings): boolean {
    const i = chosen.length;
    const options = candidates[i];
    if (options === undefined) return this.completes(chosen, values);
    this.furthest.note(i, () => this.whyUnfilled(i, values) ?? this.unfilled(i));
    return options.some((input) => {
      const isUsed = chosen.some(({ object }) => object === input.object);
      const longer = this.triesLeft-- > 0 && !isUsed ? this.bind(i, input.view, values) : undefined;
      return (
        longer !== undefined &&
        this.areTogether([...chosen, input]) &&
        this.joins(candidates, [...chosen, input], longer)
      );
    });
  }

  private areTogether(inputs: readonly Sighting[]): boolean {
    const last = inputs.reduce((a, b) => (a.order > b.order ? a : b));
    const isVolatile = this.view.object.members[4] === true;
    const isLate = ({ atUs }: Sighting): boolean => this.timeScopeUs > 0 && last.atUs - atUs > this.timeScopeUs;
    const lost = inputs.find(
      (input) => isLate(input) || (isVolatile && this.replay.history.diedBefore(input.object, last)),
    );
    if (lost)
      this.furthest.note(inputs.length - 0.5, () => this.apart(lost, last, isLate(lost)), last.atUs - lost.atUs);
    return lost === undefined;
  }

  private apart(lost: Sighting, last: Sighting, isLate: boolean): Trail {
    const why = isLate ? `its time scope is ${time(this.timeScopeUs)}` : 'it is VOLATILE and the earlier had ended';
    return ending({
      reason: 'no-overlap',
      text: `${this.name} got ${sayInput(lost.object)} at ${time(lost.atUs)} and ${sayInput(last.object)} at ${time(last.atUs)}, but ${why}.`,
      location: this.member(isLate ? 3 : 4),
      nearestMiss: `They came ${time(last.atUs - lost.atUs)} apart.`,
      related: [viewOf(this.replay, lost), viewOf(this.replay, last)],
      nextStep: isLate ? 'Lengthen its time scope.' : 'Make it STATIC, or give the earlier input more resilience.',
    });
  }

  /** Runs the guards and evaluates the productions, at the time when the last input came. */
  private completes(inputs: readonly Sighting[], bound: Bindings): boolean {
    const { replay, code, source, written } = this;
    const atUs = inputs.length === 0 ? this.view.ijtUs : Math.max(...inputs.map((input) => input.atUs));
    if (inputs.length > 0 && atUs < this.span.fromUs) return false;
    const ofPatterns =
      inputs.length === 0
        ? []
        : code.inputs.flatMap((pattern, i) => (pattern.negated ? [] : membersOf(partsOf(written[i])[1])));
    const guards = inputs.length === 0 ? [] : [...ofPatterns, ...membersOf(source.members[2])];
    const compiled =
      inputs.length === 0
        ? []
        : [...code.inputs.flatMap((pattern) => (pattern.negated ? [] : pattern.guards)), ...code.guards];
    const scope = this.scope(
      bound.slice(),
      inputs.map(({ view }) => view),
    );
    const evaluate = (part: Value): Value | undefined =>
      replay.asOf(atUs, () => compileCode(part, programDialect)(scope));
    const failed = replay.asOf(atUs, () => compiled.findIndex((guard) => !passes([guard], scope)));
    const guard = guards[failed];
    if (guard === undefined && replay.asOf(atUs, () => code.productions(scope)) !== undefined) return true;
    const explain = (): Trail => {
      const scene = this.sceneOf(inputs, evaluate);
      const text = `${this.name} matched ${inputs.map(({ object }) => sayInput(object)).join(' and ') || 'its time'} at ${time(atUs)}.`;
      const trail =
        guard === undefined
          ? whyNoResult(scene, source.members[3] ?? null, replay.places.of(source))
          : whyGuardFails(scene, guard, replay.places.of(source), guards);
      const awaitsGoal = guard instanceof Expression && say(guard).includes('(is_sim ');
      // Of sibling programs that pick their cases with guards, the one that got furthest was meant for this case.
      const weight = trail.weight + (trail.weight === Weight.CONDITION ? (SIBLING_MARGIN * failed) / guards.length : 0);
      const cause = guard === undefined ? trail.cause : outOfStep(trail.cause, guard, inputs, evaluate);
      return via({ text, location: replay.places.of(written[0] ?? source) }, { ...trail, cause, weight, awaitsGoal });
    };
    if (guard === undefined) this.furthest.note(written.length + guards.length, explain);
    else this.furthest.note(written.length + failed, explain, gapOf(guard, evaluate));
    return false;
  }

  private sceneOf(inputs: readonly Sighting[], evaluate: Scene['evaluate']): Scene {
    const { replay, name: who, source } = this;
    const related = inputs.flatMap((input) => originsOf(replay, input));
    if (this.code.template.length > 0) related.unshift({ text: `the arguments of ${who}`, location: this.member(1) });
    const whyUnbound = (variable: Variable, use: Location | undefined): Trail | undefined =>
      variablesOf(source.members[0] ?? null).includes(variable) ? this.withoutArgument(variable, use) : undefined;
    return { replay, who, evaluate, related, whyUnbound };
  }

  private withoutArgument({ name }: Variable, use: Location | undefined): Trail {
    const args = membersOf(this.view.object.members[1]);
    return ending({
      reason: 'unbound-value',
      text: `The ipgm of ${this.name} passes ${say(args)}, which gives its parameter ${name} no value.`,
      location: this.member(1),
      nearestMiss: `It passes ${counted(args.length, 'value')} for ${counted(this.code.template.length, 'parameter')}.`,
      related: [
        { text: `where ${name} is needed`, location: use },
        { text: `the template of ${this.name}`, location: this.replay.places.member(this.source, 0) },
      ],
      nextStep: `Pass a value for ${name}.`,
    });
  }

  private bind(i: number, input: View, values: Bindings): Bindings | undefined {
    const scope = this.scope(values.slice(), [input]);
    return this.bindObject(i, input.object, scope) ? scope.values : undefined;
  }

  private bindObject(i: number, object: MemoryObject, scope: ProgramScope): boolean {
    const pattern = this.code.inputs[i];
    if (pattern?.takesInputs !== true) return false;
    return pattern.negated
      ? takes(pattern, object, scope)
      : pattern.skeleton(object, scope) && this.grantsWishes(scope.values);
  }

  private grantsWishes(values: Bindings): boolean {
    return this.wishes.every((wish, slot) => wish === undefined || mayMatch(wish, values[slot] ?? wish));
  }

  private member(index: number): Location | undefined {
    return this.replay.places.member(this.view.object, index);
  }

  private scope(values: Bindings, inputs: readonly View[]): ProgramScope {
    return { values, surroundings: this.replay.executive, failure: undefined, self: this.view, inputs };
  }
}

export function withoutLabel(code: Value | undefined): Value {
  return code instanceof Labelled ? code.value : (code ?? null);
}
