/** Puts a user's device behind the executive's port, and trusts nothing that it gives back. */
import type { CompiledTarget } from '../cli/load-target.ts';
import { BUNDLED_EJECTOR } from '../engine/language/library.ts';
import type { Program } from '../engine/language/program.ts';
import { hasEjector } from '../engine/language/world/ejector.ts';
import type { OutsideDevice, OutsidePort } from '../engine/run/outside/outside-device.ts';
import { MILLISECOND_US } from '../engine/terms/time.ts';
import { timeWords } from '../engine/trace/fact-words.ts';
import type { Datum } from '../engine/trace/outside.ts';
import { messageOf } from '../protocol/rpc.ts';
import type { Device, Moment } from './api.ts';
import { MasterplanError } from './error.ts';
import { errorOf, shown } from './faults.ts';
import { Misuse, ValueChecker, valueOf } from './values.ts';

export function checkDevice(device: Device): void {
  if (typeof device?.sense === 'function' && typeof device.act === 'function') return;
  throw new MasterplanError(`A device is an object with the functions sense and act, not ${shown(device)}.`);
}

/** As for a world file: without such a program, the agent would plan and the device would hear nothing. */
export function withEjector(compiled: CompiledTarget): CompiledTarget {
  if (hasEjector(compiled.program.definitions)) return compiled;
  const { program, diagnostics } = compiled.program.revise({}, [BUNDLED_EJECTOR]);
  if (program === undefined) throw errorOf(diagnostics);
  return { ...compiled, program, target: { ...compiled.target, load: [...compiled.target.load, BUNDLED_EJECTOR] } };
}

/** Throws only `MasterplanError`. */
export class AttachedDevice implements OutsideDevice {
  private readonly checker: ValueChecker;

  constructor(
    private readonly device: Device,
    program: Program,
    private readonly port: OutsidePort,
  ) {
    this.checker = new ValueChecker(program, port);
  }

  tick(): void {
    const readings = this.blaming(
      () => 'sense',
      () => {
        const given = synchronous(this.device.sense(this.moment()));
        if (typeof given === 'object' && given !== null && Symbol.iterator in given) return [...given];
        throw new Misuse(`It must return an array of readings, not ${shown(given)}.`);
      },
    );
    for (const reading of readings) {
      this.blaming(
        () => `reading ${shown(reading)}`,
        () => this.report(reading),
      );
    }
  }

  eject(name: string, args: readonly Datum[]): boolean {
    return this.blaming(
      () => `act on ${name}`,
      () => {
        const isDone: unknown = synchronous(this.device.act({ name, args: args.map(valueOf) }, this.moment()));
        if (typeof isDone === 'boolean') return isDone;
        throw new Misuse(`It must return true, or false to refuse the command, not ${shown(isDone)}.`);
      },
    );
  }

  private report(reading: unknown): void {
    if (!Array.isArray(reading) || reading.length !== 3) throw new Misuse('A reading is [thing, attribute, value].');
    this.port.sense(this.checker.label(reading[0]), this.checker.label(reading[1]), this.checker.datum(reading[2]));
  }

  private moment(): Moment {
    return { nowMs: this.port.nowUs / MILLISECOND_US, random: () => this.port.random() };
  }

  private blaming<Result>(what: () => string, action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      const subject = `At ${timeWords(this.port.nowUs)}, the device's ${what()}`;
      if (error instanceof Misuse) throw new MasterplanError(`${subject} failed. ${error.message}`);
      throw new MasterplanError(`${subject} threw: ${messageOf(error)}`, { cause: error });
    }
  }
}

function synchronous<Result>(result: Result): Result {
  if (!(result instanceof Promise)) return result;
  // Its rejection would end the process before the error below could be read.
  result.catch(() => undefined);
  throw new Misuse('It cannot be async. Await what it needs between two calls of step.');
}
