/** The text of a running agent as it now stands, and which of the run's objects each definition is. */
import type { Executive } from '../../executive/executive.ts';
import type { MemoryObject } from '../../executive/object.ts';
import type { Location } from '../../language/diagnostic.ts';
import type { Definition, Program } from '../../language/program.ts';
import { Expression, ObjectValue, Path, type Site, type Value } from '../../terms/value.ts';
import { rewrite } from '../../terms/variables.ts';
import { Refusal } from './refusal.ts';

/** A definition as the run has it. */
export interface LiveDefinition {
  readonly object: MemoryObject;
  /** What the object was made from. After an edit that could not be applied, this is the older text's. */
  readonly written: Definition;
  /** In the latest text that has it. */
  readonly location: Location;
}

export class LiveSources {
  /** The latest text that was applied. */
  program: Program;
  private revised: readonly LiveDefinition[] | undefined;
  /** The sites of code that came in later count down from -1. */
  private readonly laterPlaces: Location[] = [];

  constructor(
    private readonly original: Program,
    private readonly executive: Executive,
  ) {
    this.program = original;
  }

  get definitions(): readonly LiveDefinition[] {
    return (this.revised ??= this.original.definitions.flatMap((written, id) => {
      const object = this.executive.objects.definitions[id];
      return object ? { object, written, location: this.original.locate(object.site) } : [];
    }));
  }

  adopt(program: Program, definitions: readonly LiveDefinition[]): void {
    this.program = program;
    this.revised = definitions;
  }

  locate(site: Site): Location {
    return this.laterPlaces[-site - 1] ?? this.original.locate(site);
  }

  siteAt(location: Location): Site {
    return -this.laterPlaces.push(location);
  }

  /** Each compilation has classes of its own. Throws unless those in `value` are the run's in all but identity. */
  checkClasses(value: Value, from: Pick<Program, 'locate'>): void {
    rewrite(value, (node) => {
      if (!(node instanceof Expression) || node instanceof ObjectValue) return undefined;
      const { name, memberNames } = node.cls;
      if (this.original.classes.get(name)?.memberNames.join() === memberNames.join()) return undefined;
      const message = `The class "${name}" is new or has changed since the run began. Restart to use it.`;
      throw new Refusal([{ message, location: from.locate(node.site) }]);
    });
  }

  /** Code of another compilation, in terms of the run's classes and objects. A reference goes by its label. */
  transplant(value: Value, place: (site: Site) => Site): Value {
    const own = (object: ObjectValue): ObjectValue => this.executive.objects.labelled(object.label ?? '') ?? object;
    const move = (node: Value): Value | undefined => {
      if (node instanceof ObjectValue) return own(node);
      if (node instanceof Path && node.root instanceof ObjectValue) return new Path(own(node.root), node.steps);
      if (!(node instanceof Expression)) return undefined;
      const members = node.members.map((member) => rewrite(member, move));
      return new Expression(this.original.classes.get(node.cls.name) ?? node.cls, members, place(node.site));
    };
    return rewrite(value, move);
  }
}
