/**
 * Stands in the executive for an outside device, or for what one answered in an earlier run.
 *
 * Invariant: an answer is logged before it takes effect, and takes effect in the same way live and replayed. Guarded
 * by outside-link.test.ts.
 */
import { cloneDeep, once } from 'es-toolkit';
import type { Device } from '../../executive/device.ts';
import type { Executive } from '../../executive/executive.ts';
import { functionName } from '../../executive/programs/dialect.ts';
import { RunError } from '../../executive/reporter.ts';
import { deviceFunctionsOf } from '../../language/device-functions.ts';
import type { Program } from '../../language/program.ts';
import { membersOf, type Expression } from '../../terms/value.ts';
import type { Delivery, DeviceAnswer, DeviceNote } from '../../trace/outside.ts';
import type { Shown } from '../../trace/shown.ts';
import type { RunOptions } from '../contract.ts';
import { Misfit, objectOf, toDatum, toValue, type Vocabulary } from './datum.ts';
import type { OutsideDevice, OutsidePort } from './outside-device.ts';

/** A device may make up names without end. */
const MOST_MISFITS = 20;

export class OutsideLink implements Device {
  /** What the device has said between two calls. The input log takes them from here. */
  readonly notes: DeviceNote[] = [];
  private readonly live: OutsideDevice | undefined;
  private readonly recorded = new Map<number, DeviceAnswer>();
  private readonly vocabulary: Vocabulary;
  private readonly misfits = new Set<string>();
  private readonly forNextFrame: Delivery[] = [];
  /** Present during a call. */
  private deliveries: Delivery[] | undefined;
  private calls = 0;

  constructor(
    private readonly executive: Executive,
    private readonly program: Program,
    private readonly options: Pick<RunOptions, 'outside' | 'inputs' | 'onInput'>,
  ) {
    this.vocabulary = { classes: program.classes, labelled: (label) => executive.objects.labelled(label) };
    for (const { change } of options.inputs ?? []) if (change.kind === 'answer') this.recorded.set(change.call, change);
    this.live = options.outside?.(this.port());
    if (this.live?.waitsFor) executive.scheduler.isHeld = () => this.waitsFor !== undefined;
  }

  get waitsFor(): string | undefined {
    return this.live?.waitsFor?.(this.executive.scheduler.isTickNext);
  }

  tick(): void {
    const earlier = this.forNextFrame.splice(0);
    const [, deliveries] = this.collect(() => this.live?.tick());
    this.settle([...earlier, ...deliveries], false);
  }

  eject(command: Expression): Expression | undefined {
    const name = functionName(command) ?? '';
    const [said, deliveries] = this.collect(() => this.live?.eject(name, membersOf(command.members[1]).map(toDatum)));
    const done = this.settle(deliveries, cloneDeep(said ?? false));
    if (typeof done === 'boolean') return done ? command : undefined;
    const args = this.ifFitting(`The arguments that the device gave ${name} are`, () =>
      done.map((datum) => toValue(datum, this.vocabulary)),
    );
    return args ? this.executive.deviceLink.command(name, args) : command;
  }

  /** A refused disturbance is not logged, so a replay never sees one and it must not count as a call. */
  disturb(thing: string, attribute: string, value: Shown): string | undefined {
    const { live } = this;
    if (live && !live.disturb) return 'This device cannot be disturbed from here.';
    const [refusal, deliveries] = this.collect(() => live?.disturb?.(thing, attribute, value));
    if (refusal === undefined) this.settle(deliveries, false);
    return refusal;
  }

  private port(): OutsidePort {
    const { deviceLink } = this.executive;
    const commands = once(() => new Set(deviceFunctionsOf(this.program)));
    const deliver = (delivery: Delivery): void => void (this.deliveries ?? this.forNextFrame).push(delivery);
    return {
      get nowUs() {
        return deviceLink.nowUs;
      },
      frameUs: deviceLink.frameUs,
      random: deviceLink.random,
      has: (label) => deviceLink.labelled(label) !== undefined,
      hasCommand: (name) => commands().has(name),
      sense: (object, attribute, value, mode = 'periodic') =>
        deliver({ kind: 'sense', object, attribute, value: cloneDeep(value), mode }),
      show: (thing, attribute, value) => deliver({ kind: 'show', thing, attribute, value: cloneDeep(value) }),
      note: (severity, code, message) =>
        void (this.deliveries ?? this.notes).push({ kind: 'note', severity, code, message }),
    };
  }

  private collect<Result>(call: () => Result): [Result, Delivery[]] {
    const deliveries: Delivery[] = (this.deliveries = []);
    try {
      return [call(), deliveries];
    } finally {
      this.deliveries = undefined;
    }
  }

  private settle(deliveries: readonly Delivery[], done: DeviceAnswer['done']): DeviceAnswer['done'] {
    const call = this.calls++;
    const answer = this.recorded.get(call) ?? { kind: 'answer', call, deliveries, done };
    const { jobs: job, nowUs: atUs } = this.executive.scheduler;
    // The first tells a replay that there was such a device.
    const isNews = call === 0 || answer.done !== false || answer.deliveries.length > 0;
    if (isNews) this.options.onInput?.({ job, atUs, change: answer });
    for (const delivery of answer.deliveries) this.deliver(delivery);
    return answer.done;
  }

  private deliver(delivery: Delivery): void {
    const { executive, vocabulary } = this;
    const { deviceLink } = executive;
    if (delivery.kind === 'note') return tell(executive, delivery);
    if (delivery.kind === 'show') return deviceLink.show(delivery.thing, delivery.attribute, delivery.value);
    const { object, attribute, value, mode } = delivery;
    this.ifFitting(`A reading of ${object} ${attribute} is`, () =>
      deviceLink.sense(objectOf(object, vocabulary), objectOf(attribute, vocabulary), toValue(value, vocabulary), mode),
    );
  }

  private ifFitting<Result>(subject: string, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Misfit)) throw error;
      const message = `${subject} dropped, because ${error.message}.`;
      if (this.misfits.has(message) || this.misfits.size >= MOST_MISFITS) return undefined;
      this.misfits.add(message);
      tell(this.executive, { kind: 'note', severity: 'warning', code: 'device-misfit', message });
      return undefined;
    }
  }
}

/** @throws RunError for an error */
export function tell({ reporter }: Executive, { severity, code, message }: DeviceNote): void {
  if (severity === 'error') throw new RunError(code, 0, message);
  if (severity === 'info') reporter.report({ kind: 'device', code, message });
  else reporter.report({ kind: 'problem', severity, code, message, site: 0 });
}
