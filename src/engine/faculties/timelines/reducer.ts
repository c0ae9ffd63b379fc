/** Sums up the present timeframe in a few numbers. */
import type { ReducerPlan } from '../../language/faculties/timelines/components.ts';
import type { FacultyPort, Heard } from '../faculty.ts';
import { basisFor, loadBasis, saveBasis } from './basis.ts';
import type { Ccipca } from './ccipca.ts';
import { report, type Component, type Learned } from './component.ts';
import type { Inputs } from './inputs.ts';
import { pictureOfBasis, type ComponentPicture } from './picture.ts';

export class Reducer implements Component {
  readonly wiring: string;
  grounds: readonly Heard[] = [];
  private readonly basis: Ccipca;
  private readonly present: Float64Array;
  private weights: readonly number[] = [];

  constructor(
    private readonly port: FacultyPort,
    readonly plan: ReducerPlan,
    private readonly inputs: Inputs,
  ) {
    this.wiring = inputs.names.join('\n');
    this.basis = basisFor(port, inputs.width, plan);
    this.present = new Float64Array(inputs.width);
  }

  perceive(): void {
    const { inputs, present } = this;
    this.grounds = [...inputs.observe(present.fill(0)), ...inputs.recall(present)];
    this.weights = this.basis.complete(present).weights;
  }

  output(): readonly number[] {
    return this.weights;
  }

  respond(): void {
    this.basis.learn(this.present);
    report(this.port, this, () => this.weights);
  }

  save(): Learned {
    return saveBasis(this.basis);
  }

  load(learned: Learned): boolean {
    return loadBasis(this.basis, learned);
  }

  picture(): ComponentPicture {
    const { plan, present } = this;
    const { names } = this.inputs;
    const sheet = { names, timeframes: ['now'], cellAt: (_: number, line: number) => line };
    const basis = pictureOfBasis(this.basis, sheet, present, this.basis.complete(present));
    return {
      kind: 'reducer',
      name: plan.name,
      links: plan.buses.map((from) => ['bus', from]),
      state: 'It sums up each frame.',
      basis,
    };
  }
}
