import type { Meter } from '../../executive/meter.ts';
import { RUN_LIMITS } from '../../settings/run-limits.ts';
import { WORK_COSTS } from '../../settings/work-costs.ts';
import type { Model } from '../model.ts';

/** The work that a search may do, counted in situations, and the models that it went to. */
export class Budget {
  spent = 0;
  readonly byModel = new Map<Model, number>();

  constructor(private readonly meter: Meter) {}

  get isExhausted(): boolean {
    return this.spent >= RUN_LIMITS.situations;
  }

  spend(situations: number, model?: Model): void {
    this.begin(situations, model);
    this.end();
  }

  /** Pays for work that lasts until `end`. */
  begin(situations: number, model: Model | undefined): void {
    this.spent += situations;
    if (model) this.byModel.set(model, (this.byModel.get(model) ?? 0) + situations);
    this.meter.enter?.({ activity: 'simulating', subject: model?.object });
    this.meter.spend(Math.round(WORK_COSTS.situation * situations));
  }

  end(): void {
    this.meter.leave?.();
  }
}
