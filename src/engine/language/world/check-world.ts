/** Checks the sections of a Masterplan's world files, after its last definition, so that they can name every label. */
import { Wildcard, type Site } from '../../terms/value.ts';
import type { Context } from '../check/context.ts';
import { BUNDLED_BODY } from '../library.ts';
import type { Item } from '../preprocess/reader.ts';
import { didYouMean, suggestion } from '../spelling.ts';
import { quote } from '../wording.ts';
import { WorldCode } from './code.ts';
import { Line } from './line.ts';
import { PHYSICAL_ATTRIBUTES, PHYSICAL_READINGS, SHAPES } from './physical.ts';
import { Senses } from './senses.ts';
import { Statements } from './statements.ts';
import { isKey, SECTIONS, STATEMENTS } from './vocabulary.ts';
import { WorldNames } from './world-names.ts';
import type { Block, CommandRule, TimedRule, WorldDescription } from './world.ts';

export function checkWorld(context: Context, items: readonly Item[]): WorldDescription {
  const names = new WorldNames(context);
  const code = new WorldCode(context, names);
  const senses = new Senses(context, names, code);
  const isPhysical = items.some(({ tree }) => tree.file === BUNDLED_BODY);
  const statements = new Statements(context, names, code, senses, isPhysical);
  const sound = items.filter(({ isFaulty }) => !isFaulty);
  const lines = sound.map(({ tree, node }) => new Line(context, tree, node));
  const bodyLines = lines.filter((_, index) => sound[index]!.tree.file === BUNDLED_BODY);
  if (bodyLines[0]) makePhysical(context, bodyLines[0].site, names, senses);
  // Of the library's state the scene has the last word, and of its rules for commands the first.
  const ownLines = lines.filter((line) => !bodyLines.includes(line));
  const ordered = (section: string): Line[] =>
    section === 'on' ? [...ownLines, ...bodyLines] : [...bodyLines, ...ownLines];
  names.isIncomplete = lines.length < items.length;
  const sections = new Map(lines.map((line) => [line, statements.attempt('state', () => [sectionOf(line)])[0]]));
  const read = <Part>(section: keyof typeof SECTIONS, reader: (line: Line) => readonly Part[]): Part[] =>
    ordered(section).flatMap((line) => {
      if (sections.get(line) !== section) return [];
      context.scope.startDefinition();
      return statements.attempt('other', () => [...reader(line)]);
    });
  const listing = (setting: 'state' | 'sense'): Block =>
    read(setting, (line) => [...statements.inline(line, setting), ...statements.block(line.below, setting)]);
  // The state comes first, wherever it stands, since it introduces the names.
  const world = {
    isPhysical,
    state: listing('state'),
    senses: listing('sense'),
    commands: read('on', (line) => [commandRule(line, code, statements)]),
    timed: (['every', 'at'] as const).flatMap((kind) =>
      read(kind, (line) => [timedRule(kind, line, code, statements)]),
    ),
    ownThings: names.ownThings,
    attributes: names.attributes,
    named: names.named,
    readings: senses.readings,
    suggestions: statements.suggestions,
  };
  if (isPhysical && !names.isIncomplete) checkSpelling(context, names);
  return world;
}

/** The state takes any name for an attribute, so a misspelt one would leave the body with its default in silence. */
function checkSpelling({ reporter }: Context, { unused, attributes }: WorldNames): void {
  for (const name of unused) {
    const meant = PHYSICAL_ATTRIBUTES.includes(name) ? undefined : reporter.nearest(name, () => PHYSICAL_ATTRIBUTES);
    const message = `${quote(name)} means nothing to the physics, and no rule uses it.${suggestion(meant)}`;
    if (meant) reporter.warning('misspelt-attribute', message, attributes.get(name)!);
  }
}

function makePhysical(context: Context, site: Site, names: WorldNames, senses: Senses): void {
  const lacking = [
    ...['vec2', 'vec3', 'quat'].filter((name) => !context.declarations.heads.has(name)),
    ...[...PHYSICAL_READINGS, ...SHAPES].filter((name) => !names.labelled(name)),
  ];
  if (lacking.length > 0) {
    const advice = 'Load physics.replicode, and start a classes file of your own with !load user.classes.replicode.';
    context.reporter.error('bad-scene', `A physical world needs ${lacking.map(quote).join(', ')}. ${advice}`, site);
  }
  for (const attribute of PHYSICAL_ATTRIBUTES) names.give(undefined, attribute, site);
  for (const name of PHYSICAL_READINGS) {
    const attribute = names.labelled(name);
    if (attribute) senses.readings.push({ site, thing: undefined, attribute });
  }
}

function sectionOf(line: Line): keyof typeof SECTIONS {
  const { word } = line;
  if (isKey(SECTIONS, word) && line.takes(word)) {
    line.usage = SECTIONS[word][0];
    return word;
  }
  const advice = isKey(STATEMENTS, word)
    ? ` Indent ${quote(word)} under one.`
    : didYouMean(word, Object.keys(SECTIONS));
  return line.fail('unknown-section', `A section of a world starts with state, sense, on, every or at.${advice}`);
}

function commandRule(line: Line, code: WorldCode, statements: Statements): CommandRule {
  const site = line.here;
  const command = statements.command(line);
  const form = line.isDone ? undefined : line.form('');
  if (form && form.kind !== 'set') {
    line.fail('bad-statement', `The arguments stand in square brackets. Write: ${line.usage}`, form.site);
  }
  const args = form ? code.pattern(form) : Wildcard.ONE;
  line.end();
  return { site, command, args, body: statements.block(line.below, 'command') };
}

function timedRule(kind: TimedRule['kind'], line: Line, code: WorldCode, statements: Statements): TimedRule {
  const site = line.here;
  const time =
    kind === 'every' && line.takes('frame')
      ? undefined
      : line.time('a time, such as 500ms', (form) => code.value(form));
  return { site, kind, time, body: statements.body(line, 'other') };
}
