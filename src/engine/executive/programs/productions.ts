/** Carries out a program's productions, once all of them have been evaluated. */
import { printExpression, printValue } from '../../terms/print.ts';
import { Expression, hasRole, membersOf, type Value } from '../../terms/value.ts';
import { Group } from '../group.ts';
import { notify } from '../notifications.ts';
import { MemoryObject } from '../object.ts';
import { viewFromMembers, type Injector } from '../view.ts';
import { Adjustment, functionName } from './dialect.ts';
import type { ProgramScope } from './scope.ts';

const NO_IDS: readonly number[] = [];

/** `leavesMarker`: send a `mk.rdx`, unless the productions only adjust and print. */
export function carryOut(productions: readonly Value[], scope: ProgramScope, leavesMarker: boolean): void {
  const { surroundings: executive, self, inputs } = scope;
  const { trace } = executive.reporter;
  const injector = {
    by: self.object.id,
    from: trace ? inputs.map(({ object }) => object.id) : NO_IDS,
    act: self.level,
  };
  trace?.({ kind: 'program-fired', by: injector.by, from: injector.from });
  let products: Value[] | undefined;
  for (let i = 0; i < productions.length; i++) {
    const record = perform(productions[i] ?? null, scope, injector);
    if (record && leavesMarker) (products ??= []).push(...record);
  }
  if (products === undefined) return;
  const inputObjects = inputs.map(({ object }) => object);
  notify(executive, self.host, 'mk.rdx', self.object, inputObjects, products);
}

/** @returns what a `mk.rdx` lists for the production, or nothing if it does not call for one */
function perform(production: Value, scope: ProgramScope, injector: Injector): readonly Value[] | undefined {
  if (!(production instanceof Expression)) return undefined;
  if (production.cls.role === 'cmd') return eject(production, scope, injector);
  if (production.cls.role !== 'icmd') return undefined;
  const name = functionName(production);
  const args = membersOf(production.members[1]);
  switch (name) {
    case '_inj':
      return inject(production, scope, injector) ? [production] : [];
    case '_mod':
    case '_set':
      if (production instanceof Adjustment && typeof args[1] === 'number') {
        production.adjust(name === '_mod' ? 'mod' : 'set', args[1]);
      }
      return undefined;
    case '_prb':
      probe(args, scope);
      return undefined;
    case '_stop':
      scope.surroundings.scheduler.stop();
      return [];
    default: {
      const reason = `${printValue(production.members[0] ?? null)} does nothing`;
      scope.surroundings.reporter.trace?.({ kind: 'program-failed', by: injector.by, from: injector.from, reason });
      return name === '_eje' ? [production] : [];
    }
  }
}

/** With an empty view the object has only been built. */
function inject({ members, site }: Expression, { surroundings, self }: ProgramScope, injector: Injector): boolean {
  const args = membersOf(members[1]);
  const object = args[0];
  const viewMembers = membersOf(args[1]);
  const host = viewMembers[4];
  if (!(object instanceof MemoryObject) || viewMembers.length === 0) return false;
  if (!(host instanceof Group)) {
    const explain = (): string =>
      `"${self.object.name}" injects nothing here: ${printValue(host ?? null)} is not a group.`;
    surroundings.reporter.warn('host-not-a-group', site, explain);
    return false;
  }
  const injected = viewFromMembers(object, host, viewMembers);
  injected.origin = self.host;
  injected.injector = injector;
  surroundings.memory.inject(injected, self.object);
  return true;
}

function eject(command: Expression, { surroundings }: ProgramScope, injector: Injector): readonly Value[] {
  const fact = surroundings.deviceLink.eject(command, injector);
  if (hasRole(fact, '|fact')) {
    const { by, from } = injector;
    const { trace } = surroundings.reporter;
    trace?.({ kind: 'command-refused', command: printExpression(command, { brief: true }), by, from });
  }
  return [command, fact];
}

function probe([level, action, text, shown]: readonly Value[], { surroundings }: ProgramScope): void {
  if (typeof level !== 'number' || level >= surroundings.settings.probe_level || action !== 'print') return;
  const objects = membersOf(shown).map((value) => printValue(value));
  surroundings.reporter.report({
    kind: 'probe',
    text: typeof text === 'string' ? text : printValue(text ?? null),
    objects,
  });
}
