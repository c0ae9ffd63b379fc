import type { Command, Option } from 'commander';
import { groupBy, upperFirst } from 'es-toolkit';
import { test } from 'vitest';
import { createProgram } from '../../src/cli/masterplan.ts';
import { Output } from '../../src/cli/output.ts';
import { RULES } from '../../src/engine/analysis/lint/rules.ts';
import { BUNDLED_CLASSES, BUNDLED_STANDARD } from '../../src/engine/language/library.ts';
import { CLAUSES, type Entry, OPERATORS, STATEMENTS } from '../../src/engine/language/world/vocabulary.ts';
import { NEW_PROJECT_SETTINGS } from '../../src/engine/settings/settings.ts';
import { manifestJsonSchema } from '../../src/host/target/manifest-schema.ts';
import { COMMANDS } from '../../src/protocol/commands.ts';
import { blocks, code, expectParts, prose, table } from './generated.ts';
import { memberReference, referenceOf } from './library-reference.ts';

test('the standard library', async () => {
  await expectParts('docs/standard-library.md', {
    'std.replicode': referenceOf(BUNDLED_STANDARD),
    'user.classes.replicode': referenceOf(BUNDLED_CLASSES),
    'member-notes.ts': memberReference(),
  });
});

test('the words of a world', async () => {
  const entries = (head: string, list: readonly Entry[]) =>
    table(
      [head, 'Means'],
      list.map(([usage, meaning]) => [code(usage), prose(meaning)]),
    );
  const operators = Object.entries(OPERATORS).map(([name, [operands, meaning]]): Entry => [
    `(${name} ${operands})`,
    meaning,
  ]);
  await expectParts('docs/worlds.md', {
    statements: entries('Statement', Object.values(STATEMENTS)),
    clauses: entries('After the places', [CLAUSES.as, CLAUSES.noise, CLAUSES.delay, CLAUSES.held]),
    operators: entries('Operator', operators),
  });
});

interface Field {
  readonly description: string;
  readonly topic: string;
  readonly default: unknown;
  readonly unit?: string;
  readonly enum?: readonly string[];
  readonly properties: Record<string, Field>;
}

test('the settings', async () => {
  const { properties: fields }: Field = JSON.parse(JSON.stringify(manifestJsonSchema()));
  const row = ([name, field]: [string, Field]) => {
    const values = field.enum?.map(code).join(', ') ?? field.unit;
    const fallback = code(JSON.stringify(field.default)) + (name in NEW_PROJECT_SETTINGS ? '; new' : '');
    return [code(name), fallback, prose(field.description) + (values ? ` (${values})` : '')];
  };
  const topics = Object.entries(groupBy(Object.entries(fields.settings!.properties), ([, { topic }]) => topic));
  const described = Object.entries(fields).filter(([, { description }]) => description);
  await expectParts('docs/settings.md', {
    settings: blocks(
      ...topics.flatMap(([topic, list]) => [`## ${topic}`, table(['Setting', 'Default', 'Means'], list.map(row))]),
    ),
    fields: table(
      ['Field', 'Means'],
      described.map(([name, { description }]) => [code(name), prose(description)]),
    ),
  });
});

test('the commands and their options', async () => {
  const program = createProgram(new Output(process), () => {});
  const help = program.createHelp();
  const row = (option: Option) => [code(option.flags), prose(upperFirst(help.optionDescription(option)))];
  const rowsOf = (command: Command) => command.options.filter(({ hidden }) => !hidden).map(row);
  const ofRun = rowsOf(program.commands.find((command) => command.name() === 'run')!).filter(
    ([flags]) => flags !== '`--json`',
  );
  const section = (command: Command) => {
    const all = rowsOf(command);
    const others = all.filter((each) => !ofRun.some((shared) => shared.join() === each.join()));
    const runs = all.length - others.length === ofRun.length;
    const operands = command.registeredArguments.map((each) => [
      code(each.name()),
      prose(upperFirst(help.argumentDescription(each))),
    ]);
    const rows = [...operands, ...(runs ? others : all)];
    return blocks(
      `## ${code(command.name())}`,
      `${code(help.commandUsage(command))}: ${prose(command.description())}.${runs ? ' It takes the [options of a run](#options-of-a-run).' : ''}`,
      rows.length > 0 && table(['Takes', 'Means'], rows),
    );
  };
  await expectParts('docs/options.md', {
    commands: blocks(...program.commands.map(section), '## Options of a run', table(['Option', 'Means'], ofRun)),
  });
});

test('the commands of the window', async () => {
  const menus = Object.entries(groupBy(Object.values(COMMANDS), ({ menu }) => menu)).map(([menu, commands]) => {
    const rows = commands.map(({ title, keys = [] }) => [
      title,
      keys.map((key) => code(key.replace('Mod', 'Ctrl'))).join(' or '),
    ]);
    return blocks(`## ${menu}`, table(['Command', 'Keys'], rows));
  });
  await expectParts('docs/shortcuts.md', { menus: blocks(...menus) });
});

test('the index of the rules of lint', async () => {
  const rows = Object.entries(groupBy(RULES, ({ severity }) => severity)).map(([severity, rules]) => [
    upperFirst(severity),
    rules
      .map((rule) => `[${code(rule.code)}](#${rule.code})`)
      .toSorted()
      .join(', '),
  ]);
  await expectParts('docs/lint.md', { rules: table(['Severity', 'Rules'], rows) });
});
