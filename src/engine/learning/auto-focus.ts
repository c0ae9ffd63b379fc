/**
 * The native program `auto_focus`, through which the inputs of one group reach the states and models of others.
 * It hears only its own group, so a model's failures are learned from only if that is one of its output groups.
 */
import { Group } from '../executive/group.ts';
import type { MemoryObject } from '../executive/object.ts';
import type { NativeProgram } from '../executive/programs/native-program.ts';
import { Sync, View } from '../executive/view.ts';
import { PredictionOutcome } from '../reasoning/prediction.ts';
import { claimOf, makeClaim, type Claim } from '../terms/claim.ts';
import { hasRole, type Value } from '../terms/value.ts';
import { Attention } from './attention.ts';
import { frameOf } from './frame.ts';
import type { Learner } from './learner.ts';
import type { Learning } from './learning.ts';

/** The arguments begin `[PASS CTPX GTPX PTPX TRACE SHOW`. The last two only switch on OpenAERA's debugging output. */
const FLAG_COUNT = 6;

const SYNC_OF_COPY: ReadonlyMap<number, number> = new Map([
  [Sync.PERIODIC, Sync.PERIODIC],
  [Sync.HOLD, Sync.ONCE],
  [Sync.AXIOM, Sync.AXIOM_COPY],
]);

export function autoFocus(learning: Learning): NativeProgram {
  return (view, args) => {
    const [primary, ...others] = args.slice(FLAG_COUNT).filter((arg) => arg instanceof Group);
    if (primary === undefined) return undefined;
    const focus = new AutoFocus(learning, view, [primary, ...others], args.slice(0, FLAG_COUNT));
    return (input) => focus.take(input);
  };
}

class AutoFocus {
  private readonly learner: Learner | undefined;
  private readonly attention: Attention | undefined;

  constructor(
    private readonly learning: Learning,
    private readonly view: View,
    /** The primary group, the secondary one, then any others. */
    private readonly outputs: readonly [Group, ...Group[]],
    flags: readonly Value[],
  ) {
    const { executive, reasoning } = learning;
    const { settings } = executive;
    const [passesAll = false, change = false, escape = false, failure = false] = flags.map((flag) => flag === true);
    const filters = settings.filtered_attention || !passesAll;
    const success = escape && (filters || settings.goal_extractor);
    const extractors = { change, failure, escape, success, cross: settings.cross_extractor };
    const learns = settings.learning && (change || failure || escape);
    this.learner = learns ? learning.learnerFor(view, outputs[0], extractors) : undefined;
    this.attention = filters ? new Attention(reasoning.reasonerOf(outputs[0])) : undefined;
  }

  take(input: View): void {
    const { note } = input.object;
    if (note instanceof PredictionOutcome)
      return this.learner?.predictionSettled(note.prediction, note.success, note.evidence);
    const claim = claimOf(input.object);
    if (claim === undefined || hasRole(claim.payload, 'success') || hasRole(claim.payload, 'icst')) return;
    if (hasRole(claim.payload, 'perf')) return this.passOn(input, input.object, input.sync, this.outputs.slice(2));
    const { attention } = this;
    const admit = (): void =>
      input.sync === Sync.ONCE
        ? this.passOn(input, input.object, Sync.ONCE, this.outputs)
        : this.passOnCopy(input, claim);
    // A goal says what is relevant, so it cannot be asked to be.
    if (attention && !hasRole(claim.payload, 'goal')) attention.filter(claim.payload, admit);
    else admit();
  }

  /** Readings and axioms are stamped with the present frame. A held reading comes later in it, as a command does. */
  private passOnCopy(input: View, { negated, payload }: Claim): void {
    const { executive } = this.learning;
    const sync = SYNC_OF_COPY.get(input.sync);
    if (sync === undefined) return;
    const frameUs = frameOf(executive, this.outputs[0]);
    const isHeld = input.sync === Sync.HOLD;
    const startUs = isHeld ? input.ijtUs : input.ijtUs - (input.ijtUs % frameUs);
    const afterUs = isHeld ? startUs + executive.deviceLink.commandOffsetUs : startUs;
    const copy = executive.objects.makeFact(makeClaim(negated, payload, afterUs, startUs + frameUs, 1));
    if (isHeld) this.learner?.held(copy, input.object);
    this.passOn(input, copy, sync, this.outputs);
  }

  private passOn(input: View, object: MemoryObject, sync: number, groups: readonly Group[]): void {
    const { memory, nowUs } = this.learning.executive;
    const injector = { by: this.view.object.id, from: [input.object.id], act: input.injector?.act ?? 1 };
    for (let i = 0; i < groups.length; i++) {
      const group = groups[i]!;
      const res = sync === Sync.AXIOM_COPY ? 1 : resilienceIn(group, input);
      const view = new View(object, group, sync, nowUs, input.sln, res, input.host);
      view.injector = injector;
      memory.inject(view);
    }
  }
}

/** Only a slower group keeps a fact for longer than one update: for as long as its source does. */
function resilienceIn(group: Group, { host, resilience }: View): number {
  const share = host.numbers.upr / group.numbers.upr;
  return share > 0 && share < 1 ? Math.max(1, Math.floor(resilience * share)) : 1;
}
