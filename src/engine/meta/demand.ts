import type { Reducer, Router } from '../executive/controller.ts';
import type { Executive } from '../executive/executive.ts';
import { Group } from '../executive/group.ts';
import { Sync, type View } from '../executive/view.ts';
import { SECOND_US } from '../terms/time.ts';
import { hasRole } from '../terms/value.ts';
import type { Demand } from './meta-controller.ts';
import { reasonersOf } from './reasoners.ts';

const NOBODY: readonly Reducer[] = [];

/** Counts what reaches `stdin` from the world, and the drives that are raised. */
export class DemandGauge implements Router {
  private inputs = 0;
  private last = { atUs: 0, inputs: 0, drives: 0 };

  constructor(private readonly executive: Executive) {
    const stdin = executive.objects.labelled('stdin');
    if (stdin instanceof Group) stdin.routers.push(this);
  }

  /** Commands, outcomes and instances are the agent's own doing. Of those only commands have an injector. */
  route({ object, sync, injector }: View): readonly Reducer[] {
    const isOwn = (sync === Sync.ONCE && injector === undefined) || hasRole(object.members[0], 'cmd');
    if (object.cls.isFact && !isOwn) this.inputs++;
    return NOBODY;
  }

  /** Since the last call. */
  take(): Demand {
    const { last, inputs, executive } = this;
    const drives = reasonersOf(executive).reduce((sum, reasoner) => sum + reasoner.drives.tally.raised, 0);
    this.last = { atUs: executive.nowUs, inputs, drives };
    const seconds = Math.max(1, executive.nowUs - last.atUs) / SECOND_US;
    return { inputs: (inputs - last.inputs) / seconds, drives: (drives - last.drives) / seconds };
  }
}
