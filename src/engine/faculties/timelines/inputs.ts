/** The lines of a timeframe: first the readings, then the buses, then the commands. */
import type { Channel } from '../../language/faculties/timelines/channel.ts';
import { busWidthOf } from '../../language/faculties/timelines/network.ts';
import type { Tolerance } from '../../terms/matching.ts';
import type { Heard } from '../faculty.ts';
import { Code } from './code.ts';
import type { Component } from './component.ts';
import type { Senses } from './senses.ts';

export class Inputs {
  readonly readings: readonly Code[];
  readonly commands: readonly Code[];
  readonly names: readonly string[];
  /** Where the buses start, where the commands start, and where those end. */
  readonly busStart: number;
  readonly commandStart: number;
  readonly width: number;

  constructor(
    private readonly senses: Senses,
    channels: readonly Channel[],
    private readonly buses: readonly Component[],
    tolerance: Tolerance,
  ) {
    const names: string[] = [];
    const add = (channel: Channel): Code => {
      const code = new Code(channel, names.length, tolerance);
      names.push(...code.lineNames);
      senses.listen(code);
      return code;
    };
    this.readings = channels.filter(({ isCommand }) => !isCommand).map(add);
    this.busStart = names.length;
    for (const { plan } of buses) for (let at = 1; at <= busWidthOf(plan); at++) names.push(`${plan.name} ${at}`);
    this.commandStart = names.length;
    this.commands = channels.filter(({ isCommand }) => isCommand).map(add);
    this.width = names.length;
    this.names = names;
  }

  /** Writes the readings and buses of this frame, and gives the facts that they rest on. */
  observe(timeframe: Float64Array): Heard[] {
    const facts = this.readings.flatMap((code) => write(code, this.senses.reading(code), timeframe));
    let start = this.busStart;
    for (const source of this.buses) {
      timeframe.set(source.output(), start);
      start += busWidthOf(source.plan);
    }
    return [...new Set([...facts, ...this.buses.flatMap(({ grounds }) => grounds)])];
  }

  /** Writes the commands of the last frame, which are all in only now. */
  recall(timeframe: Float64Array): Heard[] {
    return this.commands.flatMap((code) => this.senses.commands(code).flatMap((fact) => write(code, fact, timeframe)));
  }
}

function write(code: Code, fact: Heard | undefined, timeframe: Float64Array): Heard[] {
  if (fact === undefined) return [];
  for (const [line, weight] of code.encode(fact.payload)) timeframe[line] = weight;
  return [fact];
}
