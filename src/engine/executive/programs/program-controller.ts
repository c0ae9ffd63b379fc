import { WORK_COSTS } from '../../settings/work-costs.ts';
import type { Bindings } from '../../terms/evaluate.ts';
import type { IndexNode } from '../../terms/pattern-index.ts';
import { Duration, MAX_TIME_US } from '../../terms/time.ts';
import { Expression, isProgram, membersOf, type Value } from '../../terms/value.ts';
import type { Controller, ControllerFactory, Reducer } from '../controller.ts';
import type { Executive } from '../executive.ts';
import type { MemoryObject } from '../object.ts';
import { AT_ONCE } from '../scheduler.ts';
import type { View } from '../view.ts';
import { PartialMatches, type Joiner } from './partial-matches.ts';
import { outlineOf, passes, takes } from './pattern.ts';
import { carryOut } from './productions.ts';
import { ProgramCode } from './program-code.ts';
import type { ProgramScope } from './scope.ts';

export function programControllers(executive: Executive): ControllerFactory {
  const compiled = new WeakMap<Expression, ProgramCode>();
  return (view) => {
    const [source] = view.object.members;
    if (!isProgram(source)) return undefined;
    const known = compiled.get(source);
    const code = known?.isCurrent ? known : new ProgramCode(source);
    compiled.set(source, code);
    return new ProgramController(executive, view, code);
  };
}

/** One running view of an `ipgm`. */
class ProgramController implements Controller, Joiner {
  readonly order: number;
  readonly subject: MemoryObject;
  readonly timeScopeUs: number;
  readonly isVolatile: boolean;
  readonly timer: Controller['timer'];
  readonly outlines: readonly Value[];
  private readonly runsAlways: boolean;
  private readonly leavesMarker: boolean;
  private readonly isAnti: boolean;
  private readonly args: Bindings = [];
  private matches: PartialMatches | undefined = undefined;
  private subscriptions: IndexNode<Reducer>[] = [];
  private isSpent = false;
  /** Only the timer set last may fire. */
  private timerCount = 0;

  constructor(
    private readonly executive: Executive,
    private readonly view: View,
    private readonly code: ProgramCode,
  ) {
    const [, args, run, tsc, res, nfr] = view.object.members;
    this.order = view.order;
    this.subject = view.object;
    this.timeScopeUs = tsc instanceof Duration ? tsc.us : 0;
    this.isVolatile = res === true;
    this.runsAlways = run === true;
    this.leavesMarker = nfr === true;
    this.isAnti = code.source.cls.role === '|pgm';
    const inputPatterns = membersOf(code.source.members[1]);
    const isTimed = this.isAnti || inputPatterns.length === 0;
    this.timer = isTimed ? { rank: Number(this.isAnti), start: () => this.setTimer() } : undefined;
    for (const [i, arg] of membersOf(args).entries()) {
      const pattern = code.template[i];
      if (pattern) takes(pattern, arg, this.scope(this.args, []));
    }
    this.outlines = inputPatterns.map((pattern) => outlineOf(pattern, this.args));
  }

  wake(): void {
    if (this.isSpent) return;
    this.subscriptions = this.outlines.map((outline) => this.view.host.programs.add(outline, this));
  }

  /** The partial matches stay for when it wakes. */
  sleep(): void {
    for (const subscription of this.subscriptions) this.view.host.programs.remove(subscription, this);
    this.subscriptions = [];
  }

  end(): void {
    this.sleep();
  }

  retire(): void {
    this.timerCount++;
    this.spend();
  }

  reduce(input: View): void {
    if (this.isSpent || this.code.inputs.length === 0) return;
    this.matches ??= new PartialMatches(this.code.inputs, this.args, this);
    const tried = this.matches.take(input, this.executive.nowUs);
    if (!input.object.isForShow) this.executive.meter.spend(WORK_COSTS.match, tried);
  }

  scope(values: Bindings, inputs: readonly View[]): ProgramScope {
    return { values, surroundings: this.executive, failure: undefined, self: this.view, inputs };
  }

  rejected(scope: ProgramScope): void {
    if (scope.failure) this.reportFailure(scope, 'guard');
  }

  completed(scope: ProgramScope): boolean {
    scope.failure = undefined;
    if (!passes(this.code.guards, scope)) {
      this.rejected(scope);
      return true;
    }
    if (this.isAnti) {
      this.matches?.forget();
      this.setTimer();
      return false;
    }
    if (this.produce(scope) && !this.runsAlways) this.spend();
    return !this.isSpent;
  }

  /** If any production cannot be evaluated, none is carried out. */
  private produce(scope: ProgramScope): boolean {
    const productions = this.code.productions(scope);
    if (productions === undefined) {
      this.reportFailure(scope, 'production');
      return false;
    }
    const products = productions instanceof Expression ? [productions] : membersOf(productions);
    this.executive.witness?.({
      what: 'fired',
      subject: this.subject,
      bindings: scope.values,
      inputs: scope.inputs.map(({ object }) => object),
      products,
    });
    carryOut(products, scope, this.leavesMarker);
    return true;
  }

  private reportFailure({ failure, inputs }: ProgramScope, part: 'guard' | 'production'): void {
    if (failure === undefined) return;
    const { reporter } = this.executive;
    const from = inputs.map(({ object }) => object.id);
    reporter.trace?.({ kind: 'program-failed', by: this.subject.id, from, reason: failure.explain() });
    if (part === 'guard' && !failure.isArithmetic) return;
    const explain = (): string =>
      `"${this.subject.name}" did not fire, because a ${part} failed: ${failure.explain()}.`;
    reporter.warn(`${part}-failed`, failure.site || this.code.source.site, explain);
  }

  private spend(): void {
    this.isSpent = true;
    this.matches = undefined;
    this.sleep();
  }

  /** A time scope of `MAX_TIME` means at once: seeds use it for start-up code. */
  private setTimer(): void {
    const timer = ++this.timerCount;
    if (this.isSpent || this.view.ended) return;
    const dueUs = this.timeScopeUs >= MAX_TIME_US ? AT_ONCE : this.executive.nowUs + Math.max(0, this.timeScopeUs);
    const fire = (): void => {
      if (timer === this.timerCount) this.onTimer();
    };
    this.executive.scheduler.schedule(dueUs, fire, this.subject);
  }

  /** A timer that is set fires even if the view has ended since, but not if the program was put to sleep. */
  private onTimer(): void {
    if (!this.view.running) return;
    this.produce(this.scope(this.args.slice(), []));
    if (!this.runsAlways) return this.spend();
    if (this.timeScopeUs > 0 && this.timeScopeUs < MAX_TIME_US) return this.setTimer();
    const explain = (): string =>
      `"${this.subject.name}" has RUN_ALWAYS but no time between its runs, so it runs only once. Give it a time scope.`;
    this.executive.reporter.warn('timer-without-length', this.subject.site, explain);
    this.spend();
  }
}
