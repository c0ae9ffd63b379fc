import { RUN_LIMITS } from '../../settings/run-limits.ts';
import type { Model } from '../model.ts';

/** The work that a search may do, counted in situations, and the models that it went to. */
export class Budget {
  spent = 0;
  readonly byModel = new Map<Model, number>();

  get isExhausted(): boolean {
    return this.spent >= RUN_LIMITS.situations;
  }

  spend(situations: number, model?: Model): void {
    this.spent += situations;
    if (model) this.byModel.set(model, (this.byModel.get(model) ?? 0) + situations);
  }
}
