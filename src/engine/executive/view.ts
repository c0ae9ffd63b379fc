import { readControl, roundControl } from '../terms/control.ts';
import { Timestamp } from '../terms/time.ts';
import { UNBOXED } from '../terms/unboxed.ts';
import type { ObjectId, Value } from '../terms/value.ts';
import type { Controller } from './controller.ts';
import type { Group } from './group.ts';
import type { MemoryObject } from './object.ts';
import { Requests } from './requests.ts';

export const Sync = { ONCE: 0, PERIODIC: 1, HOLD: 2, AXIOM: 3, AXIOM_COPY: 4 } as const;

export type ViewControl = 'sln' | 'res' | 'act' | 'vis';

/** Who injected a view, and on what grounds. */
export interface Injector {
  readonly by: ObjectId;
  readonly from: readonly ObjectId[];
  /** The activation of the injecting program. A drive takes it as its priority. */
  readonly act: number;
}

/** What a group remembers of a view in order to send notifications about it. */
export interface Watch {
  /** Updates in a row beyond the high threshold (positive) or the low one (negative). */
  streak: number;
  atLastLook: number;
}

/** An object's presence in a group. */
export class View {
  /** Which member `level` is, if the view has one. */
  readonly levelName: 'act' | 'vis' | undefined;
  ijtUs: number = UNBOXED;
  sln: number = UNBOXED;
  /** Activation for a program, state or model; visibility for a group. */
  level: number = UNBOXED;
  cov = false;
  injector: Injector | undefined = undefined;
  isNotification = false;
  /** It counts against the limit on views that programs inject. */
  isCounted = false;

  /** Rank among all views, by entry into the host. 0 until it is injected. */
  order = 0;
  /** Its neighbours among the host's views. */
  earlier: View | undefined = undefined;
  later: View | undefined = undefined;
  /** As of the host's last look at it. */
  salient = false;
  /** Its controller runs, or the group it shows is seen. */
  running = false;
  ended = false;
  /** `res` is what the resilience was after this many updates of the host. Later ones are subtracted on demand. */
  resUpdate = 0;
  res: number = UNBOXED;
  /** The update at which it ends, unless its resilience changes. */
  lastUpdate: number = UNBOXED;
  /** Where its host's `Endings` keep it, or −1. */
  endingPlace = -1;
  /** The last update that passed it by, because it came in that very instant. */
  skippedUpdate = 0;
  controller: Controller | undefined = undefined;
  requests: Requests<ViewControl> | undefined = undefined;
  watches: Partial<Record<'sln' | 'act', Watch>> | undefined = undefined;

  constructor(
    readonly object: MemoryObject,
    readonly host: Group,
    public sync: number,
    ijtUs: number,
    sln: number,
    res: number,
    public origin: Value,
  ) {
    const { role, hasActivation } = object.cls;
    this.levelName = role === 'grp' ? 'vis' : hasActivation ? 'act' : undefined;
    this.ijtUs = ijtUs;
    this.level = 0;
    this.lastUpdate = Infinity;
    this.sln = roundControl(sln);
    this.res = roundControl(res);
  }

  get resilience(): number {
    return this.res - Math.max(0, this.host.updates - this.resUpdate);
  }

  /** It is offered again at every update, for as long as it is salient. */
  get isHeld(): boolean {
    return this.sync === Sync.HOLD || this.sync === Sync.AXIOM;
  }

  valueOf(control: ViewControl): number {
    return control === 'sln' ? this.sln : control === 'res' ? this.resilience : this.level;
  }

  /** Asks for a change at the host's next update. A view that only renewed another is in no group, and has none. */
  mod(control: ViewControl, change: number): void {
    if (this.ended || this.order === 0 || (control === 'res' && this.res === Infinity)) return;
    (this.requests ??= new Requests()).add(control, change);
    this.host.due.add(this);
  }

  set(control: ViewControl, value: number): void {
    this.mod(control, roundControl(value) - this.valueOf(control));
  }

  /** The view as Replicode has it. */
  toMembers(): Value[] {
    const { sync, ijtUs, sln, resilience, host, origin, levelName } = this;
    const members = [sync, new Timestamp(ijtUs), readControl(sln), readControl(resilience), host, origin];
    if (levelName === 'vis') members.push(this.cov);
    if (levelName !== undefined) members.push(readControl(this.level));
    return members;
  }
}

/** The inverse of `toMembers`, for a view whose host is known to be a group. */
export function viewFromMembers(object: MemoryObject, host: Group, members: readonly Value[]): View {
  const ijt = members[1];
  const ijtUs = ijt instanceof Timestamp ? ijt.us : 0;
  const view = new View(
    object,
    host,
    numberOr0(members[0]),
    ijtUs,
    numberOr0(members[2]),
    numberOr0(members[3]),
    members[5] ?? null,
  );
  view.cov = members[6] === true;
  view.level = roundControl(numberOr0(members[view.levelName === 'vis' ? 7 : 6]));
  return view;
}

function numberOr0(value: Value | undefined): number {
  return typeof value === 'number' ? value : 0;
}
