/** New definitions, from a few plain fields. */
import { maxBy } from 'es-toolkit';
import { BUNDLED_CLASSES } from '../../language/library.ts';
import { NodeKind } from '../../language/syntax/tree.ts';
import { quote } from '../../language/wording.ts';
import { stemOf } from '../../learning/abstraction.ts';
import { printDuration } from '../../terms/time.ts';
import type { Analysis } from '../editor/analysis.ts';
import { calleeNamed } from '../editor/macro-syntax.ts';
import { firstWord, isDirective, topLevel, type Written } from '../editor/syntax.ts';
import { applyEdits } from '../edits.ts';
import { deriveBackwardGuards } from '../lint/backward-guards.ts';
import type { Editing, Whereabouts } from './editing.ts';
import { duration, holds, patternText, payloadText, term, using, variablesIn, variablesOfFacts } from './fields.ts';
import type { Creation, Fact } from './gesture.ts';
import { factText, GROUP_VIEW, NAME_VIEW, schemaText } from './layout.ts';
import { DRAFT, excerptFor } from './needs.ts';
import { isWritable } from './placement.ts';
import { injection, programText, Skeletons } from './programs.ts';
import { refuse } from './refusal.ts';
import { VariableNames, wordsIn } from './words.ts';
import { World } from './world.ts';

type Fields<Kind extends Creation['kind']> = Creation & { kind: Kind };

/** Time enough for a plan of several steps. */
const DRIVE_FRAMES = 8;

/** @returns its name, or for a drive that of its top-level model */
export function create(editing: Editing, creation: Creation): string {
  if (creation.kind === 'command') return createCommand(editing, creation);
  const name = editing.chosen(creation.name);
  const { analysis } = editing;
  switch (creation.kind) {
    case 'entity':
      editing.add(`${name}:(ent 1) ${NAME_VIEW}`, homeOf(editing, 'ent'));
      break;
    case 'attribute':
      editing.add(`${name}:(ont 1) ${NAME_VIEW}`, homeOf(editing, 'ont'));
      break;
    case 'group':
      editing.add(`${name}:(std_grp 2 0 0 0 []) ${GROUP_VIEW}`, topOf(editing));
      break;
    case 'state':
      editing.add(stateText(analysis, name, creation.members));
      break;
    case 'model':
      editing.add(modelText(analysis, name, creation));
      break;
    case 'program':
      editing.add(watcherText(analysis, name, creation));
      break;
    case 'drive': {
      const model = editing.invented(`${name}_met`);
      editing.add(driveText(editing, name, model, creation));
      return model;
    }
  }
  return name;
}

function below({ tree, node }: Written): Whereabouts {
  return { tree, offset: tree.end(node), continuesRun: true };
}

/** Above the file's first definition, so that all can use it. */
function topOf({ tree }: Editing): Whereabouts {
  const first = topLevel(tree).find((node) => tree.kind(node) === NodeKind.Definition);
  return first === undefined ? {} : { offset: tree.start(first) };
}

/** With the file's first run of that class. A file with no attributes of its own takes them from an earlier one. */
function homeOf(editing: Editing, role: 'ent' | 'ont'): Whereabouts {
  const { analysis, tree, order } = editing;
  const isAlike = (item: Written): boolean => analysis.objectOf(item)?.cls.role === role;
  let node = topLevel(tree).find((each) => isAlike({ tree, node: each }));
  while (node !== undefined && tree.after(node) < tree.size && isAlike({ tree, node: tree.after(node) }))
    node = tree.after(node);
  if (node !== undefined) return below({ tree, node });
  const [root] = analysis.labels.values();
  const isEarlier = (item: Written): boolean => order.of(item) <= order.ranksIn(tree)[0]! && item.tree !== root?.tree;
  const last = role === 'ont' ? analysis.names.items.findLast((item) => isAlike(item) && isEarlier(item)) : undefined;
  return last && isWritable(last.tree) ? below(last) : topOf(editing);
}

/** A command that is declared already may still lack the program that sends it. */
function createCommand(
  editing: Editing,
  { name: field, parameters = [], sendTo = 'world' }: Fields<'command'>,
): string {
  const isDeclared = editing.analysis.names.declarations.functions.has(field.trim());
  const name = isDeclared ? field.trim() : editing.chosen(field);
  const usage = `; (cmd ${name} [${parameters.map((each) => using(term(each)).toUpperCase()).join(' ')}])`;
  if (!isDeclared)
    editing.add(`${usage}\n!dfn (${[name, ...parameters.map(() => ':')].join(' ')})`, homeOfCommands(editing));
  // A world file stands where a device would.
  const to = editing.analysis.names.world ? 'device' : sendTo;
  if (!new World(editing).addEjector(name, to) && isDeclared) refuse(`There is a command ${quote(name)} already.`);
  return name;
}

/** After the last command, or else in the classes file. The library's own start with an underscore. */
function homeOfCommands(editing: Editing): Whereabouts {
  const { analysis, order } = editing;
  const declarations = analysis.compilation.trees
    .filter(isWritable)
    .flatMap((tree) => topLevel(tree).map((node) => ({ tree, node })))
    .filter(
      (item) => isDirective(item, 'dfn') && firstWord({ ...item, node: item.node + 1 })?.startsWith('_') === false,
    );
  const classes = analysis.tree(analysis.request.classes ?? BUNDLED_CLASSES);
  const last = maxBy(declarations, (item) => order.of(item));
  if (last) return below(last);
  return classes && isWritable(classes) ? { tree: classes } : topOf(editing);
}

function namesFor(analysis: Analysis, facts: readonly Fact[]): VariableNames {
  return new VariableNames(analysis, variablesOfFacts(analysis, facts));
}

function stateText(analysis: Analysis, name: string, members: readonly Fact[]): string {
  if (members.length === 0) refuse('A state needs at least one fact.');
  const names = namesFor(analysis, members);
  const timings = [names.take('T0'), names.take('T1')];
  return schemaText('cst', name, { patterns: members.map((member) => patternText(analysis, member, timings, names)) });
}

function isFormula(analysis: Analysis, value: string): boolean {
  const callee = value.startsWith('(') ? calleeNamed(analysis, wordsIn(value)[0]) : undefined;
  return callee !== undefined && 'cls' in callee && callee.cls.kind === 'operator';
}

/** Variables that the cause does not give go in the template. Without any, the model works with no requirement. */
function modelText(analysis: Analysis, name: string, { cause, effect, delay }: Fields<'model'>): string {
  const names = namesFor(analysis, [cause, effect]);
  const later = delay === undefined ? printDuration(analysis.frameUs) : duration(delay);
  const [t0, t1, t2, t3] = ['T0', 'T1', 'T2', 'T3'].map((stem) => names.take(stem)) as [string, string, string, string];
  const value = 'attribute' in effect && effect.value?.trim() ? using(term(effect.value)) : '';
  const result =
    'attribute' in effect &&
    isFormula(analysis, value) &&
    names.take(`New${stemOf(analysis.objectNamed(effect.attribute))}`);
  const payload = payloadText(analysis, cause, names);
  const given = variablesIn(analysis, payload);
  const open = variablesOfFacts(analysis, [effect]).filter((variable) => !given.includes(variable));
  const [c0, c1] = open.length > 0 ? [names.take('C0'), names.take('C1')] : [t0, t1];
  const earlier = (after: string, before: string): string[] => [
    `${after}:(- ${t2} ${later})`,
    `${before}:(- ${t3} ${later})`,
  ];
  const text = schemaText('mdl', name, {
    template: open.length > 0 ? [...open.map((variable) => `${variable}:`), `(ti ${t0}: ${t1}:)`] : [],
    patterns: [
      patternText(analysis, { raw: payload, negated: !holds(cause) }, [c0, c1], names),
      patternText(analysis, result ? { ...effect, value: result } : effect, [t2, t3], names),
    ],
    forward: [`${t2}:(+ ${t0} ${later})`, `${t3}:(+ ${t1} ${later})`, ...(result ? [`${result}:${value}`] : [])],
    backward: [...(open.length > 0 ? earlier(c0, c1) : []), ...earlier(t0, t1)],
  });
  const derived = result ? deriveBackwardGuards(excerptFor(analysis, text).compilation, DRAFT, 0) : undefined;
  return applyEdits(text, derived?.edits ?? []);
}

function watcherText(analysis: Analysis, name: string, { input, message = name }: Fields<'program'>): string {
  const fact = input ?? { object: 'Thing', attribute: 'Attribute', value: 'Value' };
  const names = namesFor(analysis, [fact]);
  const skeletons = new Skeletons(analysis, names);
  const skeleton = `(${holds(fact) ? '' : '|'}fact ${skeletons.of(payloadText(analysis, fact, names))} ::)`;
  if (/["\r\n]/.test(message)) refuse('A message is one line, with no double quotes.');
  const productions = [`(prb [1 "print" "${message}" [${skeletons.bound.join(' ')}]])`];
  return programText(name, { inputs: [skeleton], guards: skeletons.guards, productions, group: 'primary' });
}

/** The agent commits only to the first step of a plan, so the drive is raised in every frame, just after the readings. */
function driveText(editing: Editing, name: string, model: string, { goal, within }: Fields<'drive'>): string {
  const { analysis } = editing;
  const names = namesFor(analysis, [goal]);
  const timings = [names.take('T0'), names.take('T1')];
  const patterns = [
    patternText(analysis, goal, timings, names).replace(/: :\)$/, '1 1)'),
    factText(
      name,
      timings.map((timing) => `${timing}:`),
    ),
  ];
  const [wish, wanted, soon] = ['Wish', 'Goal', 'Soon'].map((stem) => names.take(stem));
  const time = within === undefined ? printDuration(DRIVE_FRAMES * analysis.frameUs) : duration(within);
  const productions = [
    `(inj [${wish}:(fact ${name} now (+ now ${time}) 1 1) []])`,
    `(inj [${wanted}:(goal ${wish} self nil 1) []])`,
    injection(`(fact ${wanted} ${soon}:(+ now 10ms) ${soon} 1 1)`, `[SYNC_ONCE ${soon} 1 1 primary nil]`),
  ];
  return `${name}:(ent 1) ${NAME_VIEW}
${schemaText('mdl', model, { patterns, outputs: ['stdin', 'drives'] })}

; Raises ${name} in every frame, just after the readings.
${programText(editing.invented(`raise_${name}`), { inputs: [], productions, group: 'primary', scopeUs: analysis.frameUs })}`;
}
