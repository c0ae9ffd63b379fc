import type { ReplicodeClass } from '../terms/classes.ts';
import { madeUpName } from '../terms/print.ts';
import { ObjectValue, type ObjectId, type Site, type Value } from '../terms/value.ts';
import type { View } from './view.ts';

export const NO_VIEWS: readonly View[] = [];

/** An object in a run's memory. */
export class MemoryObject extends ObjectValue {
  /** At most one in each group. */
  views: readonly View[] = NO_VIEWS;
  /** Its last view has ended, or it was withdrawn. That is for good: injecting it does nothing. */
  dead = false;
  /** OpenAERA's object number: definitions and injected objects count from 0. The others have none. */
  number: number | undefined = undefined;
  /** What a layer above knows about the object. Whoever sets this also puts the object in the trace. */
  note: object | undefined = undefined;
  /** It may exist only because there is a trace, so nothing that is done about it counts as work. */
  isForShow = false;

  // The implicit one would gather its arguments in a list, and spread that again.
  // oxlint-disable-next-line no-useless-constructor
  constructor(cls: ReplicodeClass, members: Value[], site: Site, id: ObjectId, label: string | undefined) {
    super(cls, members, site, id, label);
  }

  viewIn(host: MemoryObject): View | undefined {
    const { views } = this;
    for (let i = 0; i < views.length; i++) if (views[i]!.host === host) return views[i];
    return undefined;
  }

  /** How a message speaks of it: an instance goes by the name of its program. */
  get name(): string {
    const code = this.cls.role === 'ipgm' ? this.members[0] : undefined;
    return (code instanceof ObjectValue ? code.label : undefined) ?? this.label ?? madeUpName(this);
  }
}
