/** Says what an id of a recording stands for, in the author's words. */
import type { Location } from '../../language/diagnostic.ts';
import type { Program } from '../../language/program.ts';
import { printExpression } from '../../terms/print.ts';
import type { ObjectId, Site } from '../../terms/value.ts';
import type { Defined, Input } from '../../trace/change.ts';
import { membersIn } from '../../trace/fact-words.ts';
import { named } from '../../trace/names.ts';
import type { TraceStore } from '../../trace/store.ts';
import type { LateDefinition } from './blocks.ts';

export interface Described {
  readonly id: ObjectId;
  /** Its label. An instance goes by that of its program, and a fact by its payload. */
  readonly name: string;
  /** Such as `mdl`, `ipgm` or `fact`. */
  readonly className: string;
  /** As Replicode, on one line. */
  readonly text: string;
  /** `edited`: added to the running agent, or replaced in it. `derived`: all else that the run made. */
  readonly origin: 'source' | 'learned' | 'edited' | 'derived';
  readonly location: Location | null;
}

export class Directory {
  private readonly late = new Map<ObjectId, LateDefinition>();
  private readonly edits = new Map<ObjectId, (Defined & { readonly atUs: number })[]>();
  private readonly ids = new Map<string, ObjectId>();
  /** Those of the sources' definitions, as they are asked for. */
  private readonly names = new Map<ObjectId, string>();

  constructor(
    private readonly program: Program | undefined,
    private readonly store: TraceStore,
  ) {
    for (const { object } of program?.definitions ?? []) {
      if (object.label !== undefined) this.ids.set(object.label, object.id);
    }
  }

  add(definition: LateDefinition): void {
    this.late.set(definition.id, definition);
    this.ids.set(definition.label, definition.id);
  }

  addEdits({ change, atUs }: Input): void {
    for (const defined of (change.kind === 'define' && change.defined) || []) {
      this.edits.set(defined.id, [...(this.edits.get(defined.id) ?? []), { ...defined, atUs }]);
      // An instance without a label goes by that of its program, which it must not take.
      if (defined.how === 'added' && !defined.text.startsWith('(ipgm ')) this.ids.set(defined.name, defined.id);
    }
  }

  /** The latest object to have had that label. */
  idOf(label: string): ObjectId | undefined {
    return this.ids.get(label);
  }

  /** Whether it is a class and an id, as an object without a label prints. */
  isMadeUp(name: string): boolean {
    return !this.ids.has(name) && this.program?.classes.has(name.replace(/_\d+$/, '')) === true;
  }

  nameOf(id: ObjectId): string | undefined {
    const known = this.names.get(id);
    if (known !== undefined) return known;
    const described = this.describe(id);
    if (described?.origin === 'source') this.names.set(id, described.name);
    return described?.name;
  }

  /** As it stood at `atUs`, if it was edited. Nothing if the trace never spoke of it, or only in events that are gone. */
  describe(id: ObjectId, atUs: number = Infinity): Described | undefined {
    const edit = this.edits.get(id)?.findLast((each) => each.atUs <= atUs);
    if (edit) return described(id, edit.name, edit.text, 'edited', edit.location);
    const late = this.late.get(id);
    if (late) return described(id, late.label, late.text, 'learned');
    return this.defined(id) ?? this.derived(id);
  }

  /** Only the sites of the recorded sources have a place. */
  locate(site: Site): Location | null {
    return site > 0 ? (this.program?.locate(site) ?? null) : null;
  }

  private defined(id: ObjectId): Described | undefined {
    const object = this.program?.definitions[id]?.object;
    if (this.program === undefined || object === undefined) return undefined;
    const { name, location } = named(id, this.program);
    const text = printExpression(object, { brief: true });
    const isKnownByText = object.label === undefined && !object.cls.hasActivation && !object.cls.isSymbol;
    return described(id, isKnownByText ? text : name, text, 'source', location);
  }

  private derived(id: ObjectId): Described | undefined {
    const event = this.store.introducing(id);
    const text = event && 'text' in event ? event.text : undefined;
    if (event && 'fact' in event && event.fact) {
      const { negated, payload } = event.fact;
      const name = negated ? `not ${payload}` : payload;
      return { ...described(id, name, text ?? name, 'derived'), className: negated ? '|fact' : 'fact' };
    }
    if (text === undefined) return undefined;
    const [className, code = ''] = membersIn(text);
    const program = className === 'ipgm' ? this.describe(this.idOf(code) ?? -1) : undefined;
    return described(id, program?.name ?? text, text, 'derived', program?.location);
  }
}

function described(
  id: ObjectId,
  name: string,
  text: string,
  origin: Described['origin'],
  location: Location | null = null,
): Described {
  return { id, name, className: /^\(([^\s)]+)/.exec(text)?.[1] ?? '', text, origin, location };
}
