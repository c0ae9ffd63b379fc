/** Compares an edited Masterplan with the running one. Definitions pair up by label, and those without by their text. */
import { descriptorOf } from '../../language/faculties/descriptors.ts';
import type { Definition, Program } from '../../language/program.ts';
import { startOfFile } from '../../language/sources.ts';
import { printExpression, printValue } from '../../terms/print.ts';
import { isProgram, ObjectValue, Path, type Value } from '../../terms/value.ts';
import { rewrite } from '../../terms/variables.ts';
import type { Defined, Fault } from '../../trace/change.ts';
import type { LiveDefinition } from './live-sources.ts';

/** What becomes of one definition of the edited text. */
export interface Edit {
  readonly written: Definition;
  readonly live: LiveDefinition | undefined;
  how: Exclude<Defined['how'], 'removed'> | 'kept' | 'skipped';
}

export interface EditPlan {
  /** In the order of the edited text. */
  readonly edits: readonly Edit[];
  readonly removed: readonly LiveDefinition[];
  /** Gone from the text, but not from the run. */
  readonly left: readonly LiveDefinition[];
  readonly skipped: readonly Fault[];
}

const ALL_DIGITS = { digits: 17 };

/** A state, a model, a program, an instance of one, or a faculty. */
export function isCode(object: ObjectValue): boolean {
  return object.cls.isSchema || object.cls.role === 'ipgm' || isProgram(object) || descriptorOf(object) !== undefined;
}

export function planEdits(
  running: readonly LiveDefinition[],
  program: Program,
  editedWorlds: readonly string[] = [],
): EditPlan {
  const unpaired = new Map<string, LiveDefinition[]>();
  for (const live of running) {
    const key = keyOf(live.written);
    unpaired.set(key, [...(unpaired.get(key) ?? []), live]);
  }
  const edits = program.definitions.map((written): Edit => {
    const live = unpaired.get(keyOf(written))?.shift();
    return { written, live, how: judge(written, live) };
  });
  restoreCompanions(edits);
  const gone = [...unpaired.values()].flat();
  const left = gone.filter(({ object }) => !isCode(object));
  const skipped = [
    ...edits
      .filter(({ how }) => how === 'skipped')
      .map(({ written: { object } }) => ({ message: objectionTo(object), location: program.locate(object.site) })),
    ...left.map(({ written }) => ({ message: `${describe(written.object)} stays until a restart.` })),
    ...editedWorlds.map((file) => ({
      message: 'The world stays as it was until a restart.',
      location: startOfFile(file),
    })),
  ];
  return { edits, removed: gone.filter(({ object }) => isCode(object)), left, skipped };
}

/** A fact that has no label may be an edit of another, and adding it would leave the agent with both. */
function judge(written: Definition, live: LiveDefinition | undefined): Edit['how'] {
  const { object } = written;
  if (live === undefined) return isCode(object) || object.label !== undefined ? 'added' : 'skipped';
  if (object.label === undefined || textOf(written) === textOf(live.written)) return 'kept';
  const isSameKind = object.cls.name === live.object.cls.name && descriptorOf(object) === descriptorOf(live.object);
  return isCode(object) && isSameKind ? 'replaced' : 'skipped';
}

/** A model that failed took its requirements with it, and the mended one would be an orphan without them. */
function restoreCompanions(edits: readonly Edit[]): void {
  const deleted = edits.filter(({ how, live }) => how === 'kept' && live?.object.dead && live.object.cls.isSchema);
  const fresh = edits.filter(({ how, written }) => how !== 'kept' && how !== 'skipped' && written.object.cls.isSchema);
  for (const { written } of fresh) {
    for (const other of deleted) {
      if (other.how !== 'kept' || !(names(written, other.written) || names(other.written, written))) continue;
      other.how = 'restored';
      fresh.push(other);
    }
  }
}

function names(user: Definition, { object }: Definition): boolean {
  let isFound = false;
  rewrite(user.object.members, (node: Value) => {
    isFound ||= (node instanceof Path ? node.root : node) === object;
    return undefined;
  });
  return isFound;
}

function keyOf(definition: Definition): string {
  return definition.object.label ?? textOf(definition);
}

function textOf({ object, views }: Definition): string {
  return `${printExpression(object, ALL_DIGITS)} ${printValue(views, ALL_DIGITS)}`;
}

function describe(object: ObjectValue): string {
  return object.label ?? printExpression(object, { brief: true });
}

function objectionTo(object: ObjectValue): string {
  const reason = isCode(object) ? 'has become another kind of thing' : 'is no state, model or program';
  return `${describe(object)} ${reason}, so it needs a restart.`;
}
