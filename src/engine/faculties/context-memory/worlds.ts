/** Infers the world from whose forward models foresaw what followed each command. Nothing tells it. */
import { sum } from 'es-toolkit';
import type { ContextMemorySettings } from '../../language/faculties/context-memory.ts';
import type { Model } from '../../reasoning/model.ts';
import { overlap } from '../../terms/claim.ts';
import { valuesMatch } from '../../terms/matching.ts';
import { partsOf, Wildcard, type Value } from '../../terms/value.ts';
import type { FacultyPort, Foreseen, Heard } from '../faculty.ts';
import { say } from '../say.ts';
import type { Senses } from './senses.ts';

const ONLY_WORLD = 'the world';
/** The likelihood of a reading in a world whose models say nothing of it. */
const UNFORESEEN = 0.01;

export class Worlds {
  /** The probability of each. */
  readonly activations: Map<string, number>;
  /** The readings that last told the worlds apart. */
  evidence: readonly Heard[] = [];
  private readonly models: ReadonlyMap<string, ReadonlySet<Value>>;
  private awaited: (readonly [world: string, Foreseen])[] = [];

  constructor(
    private readonly port: FacultyPort,
    private readonly settings: ContextMemorySettings,
    private readonly senses: Senses,
  ) {
    this.models = new Map(settings.worlds.map(([name, models]) => [say(name), new Set(models)]));
    const names = this.models.size > 0 ? [...this.models.keys()] : [ONLY_WORLD];
    this.activations = new Map(names.map((name) => [name, 1 / names.length]));
    if (names.length === 1) return;
    port.on('fact', port.make('cmd', Wildcard.ONE, Wildcard.ONE), ({ negated, payload }) => {
      for (const world of negated ? [] : names) {
        for (const claim of this.foresee(world, payload)) this.awaited.push([world, claim]);
      }
    });
  }

  /** In the only world, all the models have a say. */
  foresee(world: string, command: Value): readonly Foreseen[] {
    const own = this.models.get(world);
    return this.port.foresee(command, own && (({ object }: Model) => own.has(object)));
  }

  /** Once in a frame. Bayes' rule, for a world that may have changed since the last evidence. */
  update(): void {
    const likelihoods = this.weigh();
    if (likelihoods === undefined) return;
    const { activations } = this;
    const { switching } = this.settings;
    for (const [world, was] of activations) {
      const prior = was * (1 - switching) + ((1 - was) * switching) / (activations.size - 1);
      activations.set(world, prior * likelihoods.get(world)!);
    }
    const total = sum([...activations.values()]);
    for (const [world, weight] of activations) activations.set(world, weight / total);
  }

  /** Against the best. Nothing if the readings are as likely in all the worlds. */
  private weigh(): Map<string, number> | undefined {
    const verdicts = this.judge();
    const { noise } = this.settings;
    const chance = (isRight: boolean | undefined): number =>
      isRight === undefined ? Math.max(noise, UNFORESEEN) : isRight ? 1 - noise : noise;
    const names = [...this.activations.keys()];
    const logs = names.map((world) => sum([...verdicts.values()].map((each) => Math.log(chance(each.get(world))))));
    const best = Math.max(...logs);
    if (logs.every((log) => log === best)) return undefined;
    this.evidence = [...verdicts.keys()];
    return new Map(names.map((world, at) => [world, Math.exp(logs[at]! - best)]));
  }

  /** For each reading that was foreseen, which worlds had it right and which wrong. */
  private judge(): Map<Heard, Map<string, boolean>> {
    const { nowUs, tolerance } = this.port;
    const verdicts = new Map<Heard, Map<string, boolean>>();
    this.awaited = this.awaited.filter(([world, claim]) => {
      const fact = claim.afterUs <= nowUs ? this.senses.reading(partsOf(claim.payload)) : undefined;
      if (fact === undefined || !overlap(fact, claim)) return claim.beforeUs > nowUs;
      const verdict = verdicts.get(fact) ?? new Map<string, boolean>();
      const isRight = valuesMatch(claim.payload, fact.payload, tolerance) !== claim.negated;
      verdicts.set(fact, verdict.set(world, isRight || verdict.get(world) === true));
      return false;
    });
    return verdicts;
  }
}
