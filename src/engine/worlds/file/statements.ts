/** Compiles a world's statements to closures. */
import { RunError } from '../../executive/reporter.ts';
import type { Block, Statement } from '../../language/world/world.ts';
import { fail } from '../../terms/evaluate.ts';
import { printValue } from '../../terms/print.ts';
import { Duration } from '../../terms/time.ts';
import { Expression, isSet, ObjectValue, Path, type Site, type Value } from '../../terms/value.ts';
import { rewrite } from '../../terms/variables.ts';
import { partOf, stepNames, WorldDialect, type Code } from './dialect.ts';
import { eachPart, gaussian } from './operators.ts';
import type { Stage, WorldScope } from './stage.ts';

/** @returns false if the command is refused, and nothing if code could not be evaluated */
type Action = (scope: WorldScope) => boolean | undefined;
/** @returns false if the command is refused */
export type Actions = (scope: WorldScope) => boolean;
type Typed<Result> = (scope: WorldScope) => Result | undefined;
type Of<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

/** Carries out a rule that answers no command. */
export function perform(actions: Actions, stage: Stage, values: WorldScope['values'] = []): void {
  actions({ values, surroundings: stage, failure: undefined });
  stage.commit();
}

/** Warns of the failure in the scope, once for each place. */
export function warnOfFailure({ failure, surroundings, answer }: WorldScope, site: Site): void {
  const outcome = answer ? 'refuses the command' : 'skips this line';
  const explain = (): string => `The world ${outcome}: ${failure?.explain()}.`;
  surroundings.port.warn('world-failed', failure?.site || site, explain);
}

export class StatementCompiler extends WorldDialect {
  block(block: Block): Actions {
    const steps = block.map((statement) => ({ site: statement.site, act: this.statement(statement) }));
    return (scope) => {
      const { surroundings: stage, answer } = scope;
      for (const { site, act } of steps) {
        stage.site = site;
        stage.spend(1);
        const outcome = act(scope);
        if (outcome === undefined) warnOfFailure(scope, site);
        if (outcome || !answer) continue;
        answer.refusal ||= site;
        return false;
      }
      return true;
    };
  }

  /** Code whose value must be of a kind. */
  typed<Result>(code: Value, kind: string, read: (value: Value) => Result | undefined): Typed<Result> {
    const evaluate = this.stored(code);
    return (scope) => {
      const value = evaluate(scope);
      if (value === undefined) return undefined;
      return read(value) ?? fail(scope, 0, () => `${printValue(value)} is not ${kind}`);
    };
  }

  private statement(statement: Statement): Action {
    switch (statement.kind) {
      case 'set':
        return this.assignment(statement.place, this.stored(statement.value));
      case 'unset':
        return this.assignment(statement.place, undefined);
      case 'let':
        return using(this.stored(statement.value), (value, { values }) => (values[statement.variable.index] = value));
      case 'if':
        return this.conditional(statement);
      case 'for': {
        const [among, body] = [this.set(statement.among), this.block(statement.body)];
        return (scope) => among(scope)?.every((each) => ((scope.values[statement.variable.index] = each), body(scope)));
      }
      case 'after':
        return this.after(statement);
      case 'need':
        return this.condition(statement.condition);
      case 'refuse':
        return () => false;
      case 'instead':
        return using(this.set(statement.args), (args, { answer }) => (answer!.args = args.map(forAgent)));
      case 'sense':
        return this.sense(statement);
      case 'suggest':
        return using(this.set(statement.args), (args, { surroundings: stage }) => {
          const { port } = this;
          const startUs = stage.unsensedFrame * port.frameUs;
          const command = port.command(statement.command, args.map(forAgent));
          stage.effects.push(() => port.suggest(command, startUs + port.commandOffsetUs, startUs + port.frameUs));
        });
      case 'print':
        return using(this.set(statement.values), (values) => {
          this.port.print(values.map((value) => (typeof value === 'string' ? value : printValue(value))).join(' '));
        });
      case 'stop':
        return ({ surroundings }) => (surroundings.effects.push(() => this.port.stop()), true);
    }
  }

  private conditional({ branches }: Of<'if'>): Action {
    const compiled = branches.map(({ condition, body }) => ({
      test: this.condition(condition),
      act: this.block(body),
    }));
    return (scope) => {
      for (const { test, act } of compiled) {
        scope.surroundings.spend(1);
        const holds = test(scope);
        if (holds !== false) return holds && act(scope);
      }
      return true;
    };
  }

  private stored(code: Value): Code {
    const evaluate = this.code(code);
    return (scope) => {
      const value = evaluate(scope);
      if (value !== undefined) scope.surroundings.weigh(value);
      return value;
    };
  }

  private set(code: Value): Typed<readonly Value[]> {
    return this.typed(code, 'a set', (value) => (isSet(value) ? value : undefined));
  }

  private durationUs(code: Value): Typed<number> {
    const read = (value: Value): number | undefined =>
      value instanceof Duration && value.us >= 0 ? value.us : undefined;
    return this.typed(code, 'a duration, such as 200ms', read);
  }

  /** Without `evaluate`, it takes the attribute away. */
  private assignment(place: Path, evaluate: Code | undefined): Action {
    const [root, names] = [this.code(place.root), stepNames(place)];
    return (scope) => {
      const value = evaluate?.(scope);
      if (evaluate && value === undefined) return undefined;
      const wholes = [root(scope)];
      for (const name of names.slice(0, -1)) wholes.push(partOf(wholes.at(-1), name, scope));
      const isStored = store(wholes, names, value, scope);
      return isStored === false ? fail(scope, 0, () => `there is no ${printValue(place)} to change`) : isStored;
    };
  }

  private after({ delay, body }: Of<'after'>): Action {
    const actions = this.block(body);
    return using(this.durationUs(delay), (delayUs, { surroundings: stage, values, answer }) => {
      const kept = [...values];
      // A command shows in the next frame even with no delay.
      const frames = Math.max(1, Math.ceil(delayUs / this.port.frameUs) + (answer ? 1 : 0));
      stage.effects.push(() => stage.schedule('delayed', stage.frame + frames, () => perform(actions, stage, kept)));
    });
  }

  private sense({ place, as, noise, delay, isHeld }: Of<'sense'>): Action {
    const { port } = this;
    const name = stepNames(place).at(-1)!;
    const attribute = port.labelled(name)!;
    const subject = this.code(new Path(place.root, place.steps.slice(0, -1)));
    const workOut = as === undefined ? undefined : this.stored(as);
    const blur = noise === undefined ? undefined : this.noise(noise);
    const delayOf = delay === undefined ? () => 0 : this.durationUs(delay);
    return (scope) => {
      const stage = scope.surroundings;
      const thing = subject(scope);
      if (!(thing instanceof ObjectValue) || isOwn(thing)) return true;
      const truth = workOut ? workOut(scope) : stage.state.get(thing, name);
      if (truth === undefined) return workOut ? undefined : true;
      const [value, delayUs] = [blur ? blur(truth, scope) : truth, delayOf(scope)];
      if (value === undefined || delayUs === undefined) return undefined;
      const frame = stage.unsensedFrame + Math.ceil(delayUs / port.frameUs);
      const tell = (): void => port.sense(thing, attribute, forAgent(value), isHeld ? 'held' : 'periodic');
      stage.effects.push(() => stage.schedule('readings', frame, tell));
      return true;
    };
  }

  /** What is neither a number nor a vector is sensed as it is. */
  private noise(code: Value): (value: Value, scope: WorldScope) => Value | undefined {
    const spreadOf = this.typed(code, 'a number', (value) => (Number.isFinite(value) ? Number(value) : undefined));
    return (value, scope) => {
      const spread = spreadOf(scope);
      if (spread === undefined) return undefined;
      return eachPart(value, (x) => x + spread * gaussian(scope.surroundings)) ?? value;
    };
  }
}

function using<Given>(evaluate: Typed<Given>, act: (given: Given, scope: WorldScope) => unknown): Action {
  return (scope) => {
    const given = evaluate(scope);
    return given === undefined ? undefined : (act(given, scope), true);
  };
}

/** `wholes[i]` is what `names[i]` is a part of. A structure never changes, so a copy takes its place. */
function store(
  wholes: (Value | undefined)[],
  names: string[],
  value: Value | undefined,
  scope: WorldScope,
): boolean | undefined {
  const whole = wholes.pop();
  const name = names[wholes.length]!;
  if (whole instanceof ObjectValue) return give(whole, name, value, scope);
  const index = whole instanceof Expression ? whole.cls.memberNames.indexOf(name) : -1;
  if (!(whole instanceof Expression) || index < 0 || value === undefined) return false;
  return store(wholes, names, new Expression(whole.cls, whole.members.with(index, value)), scope);
}

/** A value that the mechanics cannot take refuses a command. Anywhere else the scene is at fault. */
function give(thing: ObjectValue, name: string, value: Value | undefined, scope: WorldScope): true | undefined {
  const { mechanics, state, site } = scope.surroundings;
  const fault = value === undefined ? undefined : mechanics?.faultOf(thing, name, value);
  if (fault === undefined) return (state.set(thing, name, value), true);
  if (scope.answer) return fail(scope, 0, () => fault);
  throw new RunError('bad-scene', site, `For "${thing.label}", ${fault}.`);
}

function isOwn(thing: ObjectValue): boolean {
  return thing.id < 0;
}

/** The agent has no object for one of the world's own things, so it gets the name. */
function forAgent(value: Value): Value {
  return rewrite(value, (part) => (part instanceof ObjectValue && isOwn(part) ? part.label : undefined));
}
