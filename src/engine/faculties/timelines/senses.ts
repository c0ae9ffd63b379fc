/** What holds on each channel, heard once however many components observe it. */
import { patternOf } from '../../language/faculties/timelines/channel.ts';
import { isOver } from '../../terms/claim.ts';
import { valuesMatch } from '../../terms/matching.ts';
import type { FacultyPort, Heard } from '../faculty.ts';
import type { Code } from './code.ts';

export class Senses {
  private readonly facts = new Map<string, Heard[]>();

  constructor(private readonly port: FacultyPort) {}

  listen({ key, channel }: Code): void {
    if (this.facts.has(key)) return;
    this.facts.set(key, []);
    this.port.on('fact', patternOf(channel), (fact) => {
      const { nowUs, frameUs, tolerance } = this.port;
      const stands = (old: Heard): boolean => {
        if (channel.isCommand) return old.afterUs > nowUs - 2 * frameUs;
        if (fact.negated) return !valuesMatch(old.payload, fact.payload, tolerance);
        return fact.afterUs > nowUs && !isOver(old, nowUs);
      };
      this.facts.set(key, [...this.facts.get(key)!.filter(stands), ...(fact.negated ? [] : [fact])]);
    });
  }

  /** The latest that holds now. */
  reading({ key }: Code): Heard | undefined {
    const { nowUs } = this.port;
    return this.facts.get(key)?.findLast((fact) => fact.afterUs <= nowUs && !isOver(fact, nowUs));
  }

  /** Those that were carried out in the frame before this one. */
  commands({ key }: Code): Heard[] {
    const { nowUs, frameUs } = this.port;
    const last = Math.floor(nowUs / frameUs) - 1;
    return (this.facts.get(key) ?? []).filter(({ afterUs }) => Math.floor(afterUs / frameUs) === last);
  }
}
