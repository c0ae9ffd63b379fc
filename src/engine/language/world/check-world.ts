/** Checks the sections of a Masterplan's world files, after its last definition, so that they can name every label. */
import { Wildcard } from '../../terms/value.ts';
import type { Context } from '../check/context.ts';
import type { Item } from '../preprocess/reader.ts';
import { didYouMean } from '../spelling.ts';
import { quote } from '../wording.ts';
import { WorldCode } from './code.ts';
import { Line } from './line.ts';
import { Senses } from './senses.ts';
import { Statements } from './statements.ts';
import { isKey, SECTIONS, STATEMENTS } from './vocabulary.ts';
import { WorldNames } from './world-names.ts';
import type { Block, CommandRule, TimedRule, WorldDescription } from './world.ts';

export function checkWorld(context: Context, items: readonly Item[]): WorldDescription {
  const names = new WorldNames(context);
  const code = new WorldCode(context, names);
  const senses = new Senses(context, names, code);
  const statements = new Statements(context, names, code, senses);
  const lines = items.filter(({ isFaulty }) => !isFaulty).map(({ tree, node }) => new Line(context, tree, node));
  names.isIncomplete = lines.length < items.length;
  const sections = lines.map((line) => statements.attempt('state', () => [sectionOf(line)])[0]);
  const read = <Part>(section: keyof typeof SECTIONS, reader: (line: Line) => readonly Part[]): Part[] =>
    lines.flatMap((line, index) => {
      if (sections[index] !== section) return [];
      context.scope.startDefinition();
      return statements.attempt('other', () => [...reader(line)]);
    });
  const listing = (setting: 'state' | 'sense'): Block =>
    read(setting, (line) => [...statements.inline(line, setting), ...statements.block(line.below, setting)]);
  // The state comes first, wherever it stands, since it introduces the names.
  return {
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
  const time = kind === 'every' && line.takes('frame') ? undefined : code.value(line.form('a time, such as 500ms'));
  if (typeof time === 'number') line.fail('bad-statement', `A time needs its unit, as in ${time}ms.`, site);
  return { site, kind, time, body: statements.body(line, 'other') };
}
