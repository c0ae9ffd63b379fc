/** Puts views into groups and takes them out, and offers them to whoever could use them. */
import { RUN_LIMITS } from '../settings/run-limits.ts';
import { claimOf } from '../terms/claim.ts';
import type { Role } from '../terms/classes.ts';
import { sortByOrder } from '../terms/pattern-index.ts';
import { printExpression, printFactOf } from '../terms/print.ts';
import { hasRole, type Value } from '../terms/value.ts';
import type { ControllerFactory, Reducer } from './controller.ts';
import type { Executive } from './executive.ts';
import { scheduleUpdate } from './group-update.ts';
import { Group } from './group.ts';
import { isWatched, notify } from './notifications.ts';
import { NO_VIEWS, type MemoryObject } from './object.ts';
import { factData, limitText } from './reporter.ts';
import { scaleSaliency } from './saliency.ts';
import { runaway } from './scheduler.ts';
import { Sync, View } from './view.ts';

const NO_REDUCERS: readonly Reducer[] = [];

/** Hears of each change to groups and views, once it has been made. It must change nothing. */
export interface MemoryObserver {
  /** The view has entered its host, or one of its numbers has changed other than by ageing. */
  viewChanged(view: View): void;
  viewEnded(view: View): void;
  /** The group's own part of an update is done. That of its views follows. */
  groupUpdated(group: Group): void;
  groupEnded(group: Group): void;
}

export class Memory {
  /** What makes the objects of each class act. */
  readonly controllers = new Map<Role, ControllerFactory>();
  observer: MemoryObserver | undefined = undefined;
  viewCount = 0;
  /** The program that last added to what is held, and so the likeliest cause if memory runs short. */
  latestProgram: MemoryObject | undefined = undefined;
  /** The held views whose time is still to come. */
  readonly comingHeld = new Set<View>();
  /** The living views that programs injected. */
  private programViewCount = 0;

  constructor(private readonly executive: Executive) {}

  /** A view whose time is still to come waits for it. `program` is who to blame for too many views. */
  inject(view: View, program?: MemoryObject): void {
    const { scheduler } = this.executive;
    if (view.ijtUs > scheduler.nowUs) return this.injectLater(view, program);
    if (view.object.dead || view.host.dead) return;
    view.ijtUs = scheduler.nowUs;
    const existing = view.object.viewIn(view.host);
    if (existing) this.renew(existing, view);
    else this.enter(view);
    if (program && !existing) this.countAgainstLimit(view, program);
  }

  /** Injects an object for `res` updates, with a `SYNC_ONCE` view. */
  injectNow(object: MemoryObject, host: Group, sln: number, res: number, origin: Value): void {
    this.inject(new View(object, host, Sync.ONCE, this.executive.nowUs, sln, res, origin));
  }

  injectNotification(marker: MemoryObject, host: Group, origin: Group): void {
    const view = new View(marker, host, Sync.ONCE, 0, 1, this.executive.settings.ntf_mk_resilience, origin);
    view.isNotification = true;
    this.inject(view);
  }

  /** Makes the view a part of its host, and no more. */
  attach(view: View): void {
    const { object, host } = view;
    view.order = ++this.viewCount;
    view.salient = host.isSalient && view.sln > host.slnThr;
    object.views = object.views.length === 0 ? [view] : object.views.toSpliced(object.views.length, 0, view);
    // A notification in a group without updates would stay for ever, though nothing can be offered it again.
    if (view.isNotification && host.numbers.upr < 1) return;
    host.hosted.add(view);
    this.resetResilience(view, view.res);
    this.observer?.viewChanged(view);
    if (isWatched(view) || view.isHeld) host.due.add(view);
    if (view.levelName === 'act') view.controller ??= this.controllers.get(object.cls.role)?.(view);
  }

  /** Counts the view's life afresh. An update that is due or overdue at its injection passes it by. */
  resetResilience(view: View, res: number): void {
    const { host } = view;
    view.res = res;
    if ((host.nextUpdateUs ?? Infinity) <= view.ijtUs) view.skippedUpdate = host.updates + 1;
    view.resUpdate = Math.max(host.updates, view.skippedUpdate);
    host.endings.delete(view);
    view.lastUpdate = view.resUpdate + Math.max(1, Math.ceil(res));
    if (res !== Infinity) host.endings.add(view);
  }

  /**
   * Starts or stops what the view's activation or visibility controls.
   * @returns whether a controller woke
   */
  applyLevel(view: View): boolean {
    const { object, host, controller } = view;
    const threshold = object instanceof Group ? host.numbers.vis_thr : host.numbers.act_thr;
    const running = view.levelName !== undefined && host.isOpen && view.level > threshold;
    if (running === view.running) return false;
    view.running = running;
    if (object instanceof Group) setSeen(object, view, running);
    else if (running) controller?.wake();
    else controller?.sleep();
    return running && controller !== undefined;
  }

  /** Queues a reduction for each running program, state and model that could use the view. */
  offer(view: View): void {
    if (view.object instanceof Group) view.object.refreshStatistics();
    this.offerIn(view.host, view);
    if (view.isNotification || view.host.viewers.length === 0) return;
    for (const viewer of view.host.viewers) if (!viewer.cov) this.offerIn(viewer.host, view);
  }

  /** Gives the object a view in each group that sees its host with `cov`. */
  copyToViewers(view: View): void {
    if (view.levelName !== undefined || view.isNotification) return;
    for (const { cov, host } of view.host.viewers) {
      if (!cov) continue;
      const sln = scaleSaliency(view.sln, view.host.slnThr, host.slnThr);
      this.inject(new View(view.object, host, view.sync, view.ijtUs, sln, view.resilience, view.host));
    }
  }

  /** When its last view ends, an object dies. */
  end(view: View): void {
    if (view.ended) return;
    const { object, host } = view;
    view.ended = true;
    if (view.isCounted) this.programViewCount--;
    host.hosted.delete(view);
    this.observer?.viewEnded(view);
    host.endings.delete(view);
    object.views = without(object.views, view);
    if (object instanceof Group) setSeen(object, view, false);
    view.controller?.end();
    if (object.views.length === 0) this.kill(object);
  }

  kill(object: MemoryObject): void {
    if (object.dead) return;
    object.dead = true;
    this.executive.objects.forget(object);
    const { views } = object;
    for (let i = 0; i < views.length; i++) this.end(views[i]!);
    if (object instanceof Group) this.endGroup(object);
  }

  private endGroup(group: Group): void {
    for (const view of group.hosted) this.end(view);
    this.observer?.groupEnded(group);
  }

  private injectLater(view: View, program: MemoryObject | undefined): void {
    const arrive = (): void => {
      if (view.isHeld) this.comingHeld.delete(view);
      this.inject(view, program);
    };
    if (view.isHeld) this.comingHeld.add(view);
    this.executive.scheduler.schedule(view.ijtUs, arrive, program);
  }

  private enter(view: View): void {
    const { object, host } = view;
    const isNew = object.number === undefined;
    if (isNew) this.executive.objects.register(object);
    if (object.note === undefined && this.executive.reporter.trace) this.traceInjection(view, isNew);
    this.executive.reporter.show(object, view);
    this.attach(view);
    if (object instanceof Group) this.enterGroup(object, view);
    else if (view.controller && this.applyLevel(view)) this.start(view);
    if (view.isNotification) return this.offer(view);
    if (view.salient && host.isOpen) this.makeFresh(view);
    if (host.viewers.length > 0) this.copyToViewers(view);
    if (isNew && host.numbers.ntf_new === 1) notify(this.executive, host, 'mk.new', object);
  }

  private countAgainstLimit(view: View, program: MemoryObject): void {
    view.isCounted = true;
    this.latestProgram = program;
    if (++this.programViewCount <= RUN_LIMITS.injectedViews) return;
    throw runaway(program, `More than ${limitText('injectedViews')} views injected by programs are alive`);
  }

  private enterGroup(group: Group, view: View): void {
    scheduleUpdate(this.executive, group);
    if (view.salient) this.applyLevel(view);
    else view.host.due.add(view);
  }

  private start({ controller, host }: View): void {
    if (controller === undefined) return;
    const inputs = controller.outlines ? host.fresh.matching(controller.outlines) : host.fresh.all;
    for (const input of inputs) if (!input.ended) this.executive.scheduler.reductions.push(controller, input);
    controller.timer?.start();
  }

  private makeFresh(view: View): void {
    view.host.fresh.all.push(view);
    this.offer(view);
  }

  /** The old view takes the new one's mode and time at once, and its numbers at the next update. */
  private renew(existing: View, view: View): void {
    const { levelName } = existing;
    existing.sync = view.sync;
    existing.ijtUs = view.ijtUs;
    this.resetResilience(existing, existing.resilience);
    if (this.observer && existing.host.hosted.has(existing)) this.observer.viewChanged(existing);
    existing.set('sln', view.sln);
    existing.set('res', view.res);
    if (levelName) existing.set(levelName, view.level);
    // The new view never enters the group, but programs may read it as an input.
    view.resUpdate = view.host.updates;
    if (!existing.salient && view.sln > view.host.slnThr && view.host.isOpen) this.makeFresh(view);
  }

  private offerIn(group: Group, view: View): void {
    const { programs, routers } = group;
    let reducers = programs.size === 0 ? NO_REDUCERS : programs.find(view.object);
    for (let i = 0; i < routers.length; i++) {
      const more = routers[i]!.route(view);
      if (more.length > 0) reducers = reducers.length === 0 ? more : merged(reducers, more);
    }
    const { reductions } = this.executive.scheduler;
    for (let i = 0; i < reducers.length; i++) reductions.push(reducers[i]!, view);
  }

  private traceInjection({ object, host, injector }: View, isNew: boolean): void {
    if (object.views.length > 0) return;
    const { trace } = this.executive.reporter;
    const claim = claimOf(object);
    const fact = claim && factData(object.id, claim);
    const text = fact ? printFactOf(fact.payload, object) : printExpression(object, { brief: true });
    const event = { kind: 'injected', object: object.id, text, group: host.id } as const;
    trace?.(Object.assign(event, fact && { fact }, injector && { by: injector.by, from: injector.from }));
    if (isNew && fact && !fact.negated && hasRole(claim.payload, 'cmd')) trace?.({ kind: 'command', fact });
  }
}

/** `concat` is a call into V8's runtime. */
function merged(reducers: readonly Reducer[], more: readonly Reducer[]): Reducer[] {
  const all = reducers.slice();
  for (let i = 0; i < more.length; i++) all.push(more[i]!);
  return sortByOrder(all);
}

function without(views: readonly View[], view: View): readonly View[] {
  const at = views.indexOf(view);
  return at < 0 ? views : views.length === 1 ? NO_VIEWS : views.toSpliced(at, 1);
}

function setSeen(group: Group, view: View, isSeen: boolean): void {
  const at = group.viewers.indexOf(view);
  if (at >= 0) group.viewers.splice(at, 1);
  if (isSeen) group.viewers.push(view);
}
