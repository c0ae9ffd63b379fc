/**
 * Brings edited states, models and programs into a running agent.
 *
 * Invariant: an edited definition stays the same object and only gets new members and views, so all that names it,
 * written or learned, goes on naming it.
 */
import type { Executive } from '../../executive/executive.ts';
import { Group } from '../../executive/group.ts';
import type { MemoryObject } from '../../executive/object.ts';
import { viewFromMembers } from '../../executive/view.ts';
import type { Program } from '../../language/program.ts';
import { isWorldFile } from '../../language/file-kinds.ts';
import { printExpression } from '../../terms/print.ts';
import { Expression, isProgram, membersOf, type Value } from '../../terms/value.ts';
import type { Change, Defined } from '../../trace/change.ts';
import { planEdits, type Edit, type EditPlan } from './edit-plan.ts';
import type { LiveDefinition, LiveSources } from './live-sources.ts';
import { errorsAmong, Refusal, type Prepared } from './refusal.ts';

const NOTHING_NEW = 'No state, model or program differs from those that are running.';

type Fresh = LiveDefinition & { readonly how: Defined['how'] };

export function prepareEdits(
  executive: Executive,
  sources: LiveSources,
  change: Change & { kind: 'define' },
): Prepared {
  const { program, diagnostics } = sources.program.revise(change.files);
  if (program === undefined) throw new Refusal(errorsAmong(diagnostics));
  const plan = planEdits(sources.definitions, program, editedWorlds(sources.program, change.files));
  const changed = plan.edits.filter(isApplied);
  if (changed.length + plan.removed.length === 0)
    throw new Refusal(plan.skipped.length > 0 ? plan.skipped : NOTHING_NEW);
  for (const { written } of changed) {
    const { cls, members, site } = written.object;
    sources.checkClasses([new Expression(cls, members, site), written.views], program);
  }
  return new Redefinition(executive, sources, program).prepare(plan);
}

function editedWorlds(running: Program, texts: Readonly<Record<string, string>>): string[] {
  return Object.keys(texts).filter(
    (file) => isWorldFile(file) && (running.textOf(file) ?? texts[file]) !== texts[file],
  );
}

function isApplied(edit: Edit): edit is Edit & { how: Defined['how'] } {
  return edit.how !== 'kept' && edit.how !== 'skipped';
}

class Redefinition {
  constructor(
    private readonly executive: Executive,
    private readonly sources: LiveSources,
    private readonly program: Program,
  ) {}

  prepare({ edits, removed, left, skipped }: EditPlan): Prepared {
    const fresh: Fresh[] = [];
    const definitions = edits.flatMap((edit) => {
      const { written, live } = edit;
      const location = this.program.locate(written.object.site);
      if (!isApplied(edit)) return live ? { ...live, location } : [];
      const made = { object: live?.object ?? this.create(edit), written, location, how: edit.how };
      fresh.push(made);
      return made;
    });
    const carryOut = (): void => {
      this.sources.adopt(this.program, [...definitions, ...left]);
      this.swap(fresh, removed);
    };
    const gone = removed.map((live): Fresh => ({ ...live, how: 'removed' }));
    return { carryOut, skipped, defined: [...fresh, ...gone].map(describe) };
  }

  /** Still empty, since its members may name what comes after it. */
  private create({ written: { object } }: Edit): MemoryObject {
    const site = this.sources.siteAt(this.program.locate(object.site));
    const shell = this.sources.transplant(new Expression(object.cls, object.members), () => site);
    return this.executive.objects.define(shell instanceof Expression ? shell : object, object.label);
  }

  private swap(fresh: readonly Fresh[], removed: readonly LiveDefinition[]): void {
    const { memory } = this.executive;
    const gone = removed.map(({ object }) => object);
    for (const object of [...gone, ...this.instancesOf(gone)]) {
      // A program's timer would outlive its view, while a state or model is to take its dependants with it.
      if (!object.cls.isSchema) retire(object);
      memory.kill(object);
    }
    const objects = fresh.map(({ object }) => object);
    const restarted = this.instancesOf(objects)
      .filter((instance) => !objects.includes(instance))
      .map((object) => ({ object, views: object.views.map((view) => view.toMembers()) }));
    const redefined = fresh.map(({ object, written }) => ({
      object,
      views: written.views.map((view) => membersOf(this.transplant(view))),
    }));
    const all = [...redefined, ...restarted];
    for (const { object } of all) this.withdraw(object);
    for (const { object, written } of fresh) {
      object.members.splice(0, Infinity, ...membersOf(this.transplant(written.object.members)));
      if (object.number === undefined) this.executive.objects.register(object);
    }
    for (const { object, views } of all) for (const view of views) this.enter(object, view);
  }

  private instancesOf(objects: readonly MemoryObject[]): MemoryObject[] {
    const programs = new Set<Value | undefined>(objects.filter(isProgram));
    if (programs.size === 0) return [];
    return this.executive.objects
      .living()
      .filter(({ cls, members }) => cls.role === 'ipgm' && programs.has(members[0]));
  }

  /** Ends its views without the consequences of its death. */
  private withdraw(object: MemoryObject): void {
    if (object.number === undefined) return;
    retire(object);
    this.executive.memory.kill(object);
    object.dead = false;
  }

  private enter(object: MemoryObject, members: readonly Value[]): void {
    const host = members[4];
    if (!(host instanceof Group)) return;
    const view = viewFromMembers(object, host, members);
    view.ijtUs = 0;
    this.executive.memory.inject(view);
  }

  private transplant(value: Value): Value {
    return this.sources.transplant(value, (site) => this.sources.siteAt(this.program.locate(site)));
  }
}

function retire({ views }: MemoryObject): void {
  for (const view of views) view.controller?.retire?.();
}

function describe({ object, written, location, how }: Fresh): Defined {
  const name =
    object.label ?? (object.cls.role === 'ipgm' ? object.name : `${object.cls.name} at line ${location.line}`);
  return { id: object.id, name, how, text: printExpression(written.object), location };
}
