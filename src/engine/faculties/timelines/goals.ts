/** The goals that a planner has taken up: the latest on each reading, until it is met or its time is over. */
import { patternOf } from '../../language/faculties/timelines/channel.ts';
import { isOver } from '../../terms/claim.ts';
import { valuesMatch } from '../../terms/matching.ts';
import type { FacultyPort, Heard } from '../faculty.ts';
import type { Code } from './code.ts';
import type { Senses } from './senses.ts';

export class Goals {
  private readonly open = new Map<Code, Heard>();
  private missed: Heard | undefined;

  constructor(
    private readonly port: FacultyPort,
    private readonly senses: Senses,
    private readonly pursued: readonly Code[],
  ) {
    for (const { channel } of pursued) port.on('goal', patternOf(channel), (goal) => this.take(goal));
  }

  get all(): Heard[] {
    return [...this.open.values()];
  }

  /** The lines that they ask for, with their weights. */
  get lines(): (readonly [number, number])[] {
    return [...this.open].flatMap(([code, { payload, negated }]) =>
      code.encode(payload).map(([line, weight]) => [line, negated ? 0 : weight] as const),
    );
  }

  /** It leaves a goal that its lines cannot express. */
  take(goal: Heard): void {
    const code = this.codeOf(goal);
    if (!code || code.encode(goal.payload).length === 0 || (goal.negated && code.hasRange)) return;
    this.expire(code);
    this.open.set(code, goal);
  }

  /** The reading that meets it now, if one does. */
  meeting(goal: Heard): Heard | undefined {
    const { nowUs, tolerance } = this.port;
    const code = this.codeOf(goal);
    const reading = code && goal.afterUs <= nowUs ? this.senses.reading(code) : undefined;
    return reading && valuesMatch(goal.payload, reading.payload, tolerance) !== goal.negated ? reading : undefined;
  }

  /** Gives a goal that has run out unmet since the last review, if one has. */
  review(): Heard | undefined {
    for (const [code, goal] of this.open) {
      this.expire(code);
      if (this.meeting(goal)) this.open.delete(code);
    }
    const { missed } = this;
    this.missed = undefined;
    return missed;
  }

  private expire(code: Code): void {
    const goal = this.open.get(code);
    if (goal === undefined || !isOver(goal, this.port.nowUs)) return;
    this.missed = goal;
    this.open.delete(code);
  }

  private codeOf({ payload }: Heard): Code | undefined {
    return this.pursued.find(({ channel }) => valuesMatch(patternOf(channel), payload, this.port.tolerance));
  }
}
