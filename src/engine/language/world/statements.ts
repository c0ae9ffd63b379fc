/** Reads the lines under a section of a world. */
import { Expression, isSet, ObjectValue, partsOf, type Path, type Site, type Value } from '../../terms/value.ts';
import type { Context } from '../check/context.ts';
import { reportUnknownFunction } from '../check/unknown-names.ts';
import { didYouMean } from '../spelling.ts';
import { quote } from '../wording.ts';
import { operation, type WorldCode } from './code.ts';
import { Malformed, type Line } from './line.ts';
import { physicalFault } from './physical.ts';
import type { Senses } from './senses.ts';
import { isKey, SECTIONS, STATEMENTS } from './vocabulary.ts';
import type { WorldNames } from './world-names.ts';
import type { Block, Branch, Statement } from './world.ts';

/** Under `state` a line without a keyword sets, and under `sense` it senses. Only a `command` can be refused. */
export type Setting = 'state' | 'sense' | 'command' | 'other';

type Keyword = keyof typeof STATEMENTS;

const IMPLIED: Partial<Record<Setting, Keyword>> = { state: 'set', sense: 'sense' };
const WITH_BODY: ReadonlySet<Keyword> = new Set(['if', 'for', 'after']);
const FOR_COMMANDS: ReadonlySet<Keyword> = new Set(['need', 'refuse', 'instead']);

/** Not `nil`, which also stands for code that was in error. */
function isWrittenOut(value: Value): boolean {
  if (typeof value !== 'object' || value instanceof ObjectValue) return true;
  const isData = isSet(value) || (value instanceof Expression && value.cls.kind === 'structure');
  return isData && partsOf(value).every(isWrittenOut);
}

export class Statements {
  readonly suggestions: { site: Site; command: string }[] = [];

  constructor(
    private readonly context: Context,
    private readonly names: WorldNames,
    private readonly code: WorldCode,
    private readonly senses: Senses,
    private readonly isPhysical: boolean,
  ) {}

  block(lines: readonly Line[], setting: Setting): Block {
    const { scope } = this.context;
    const mark = scope.mark();
    const waiting = lines.toReversed();
    const block: Statement[] = [];
    while (waiting.length > 0) block.push(...this.attempt(setting, () => this.statement(waiting, setting)));
    scope.release(mark);
    return block;
  }

  /** What stands on the line of `state` or `sense` itself. */
  inline(line: Line, setting: 'state' | 'sense'): Block {
    if (line.isDone) return [];
    return this.attempt(setting, () =>
      setting === 'state' ? this.assignments(line, setting) : this.senses.read(line),
    );
  }

  attempt<Item>(setting: Setting, read: () => Item[]): Item[] {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      if (setting === 'state') this.names.isIncomplete = true;
      return [];
    }
  }

  command(line: Line): string {
    if (line.word === '') line.expected('the name of a command');
    const form = line.form('');
    if (this.context.declarations.functions.has(form.word.text)) this.context.resolutions?.note(form, 'function');
    else reportUnknownFunction(this.context, form);
    return form.word.text;
  }

  /** `waiting` holds the lines of a block that are still to be read, the next one last. */
  private statement(waiting: Line[], setting: Setting): Statement[] {
    const line = waiting.pop()!;
    const keyword = this.keyword(line, setting);
    const statements =
      keyword === 'if' ? [this.conditional(line, waiting, setting)] : this.read(keyword, line, setting);
    line.end();
    const [first] = line.below;
    if (first && !WITH_BODY.has(keyword)) {
      first.fail('bad-indent', 'This line is indented under one that takes no lines. Line the two up.', first.site);
    }
    return statements;
  }

  private keyword(line: Line, setting: Setting): Keyword {
    const { word } = line;
    const keyword = isKey(STATEMENTS, word) && line.takes(word) ? word : IMPLIED[setting];
    if (keyword === undefined) {
      const names = Object.keys(STATEMENTS);
      const advice = isKey(SECTIONS, word)
        ? ` ${quote(word)} starts a section, so it is not indented.`
        : didYouMean(word, names) || ` A line starts with one of: ${names.join(', ')}.`;
      return line.fail('unknown-statement', `This is no statement.${advice}`);
    }
    if (FOR_COMMANDS.has(keyword) && setting !== 'command') {
      const message = `${quote(keyword)} answers a command, so it belongs under "on", outside any "after". Use "if".`;
      line.fail('misplaced-statement', message, line.site);
    }
    line.usage = STATEMENTS[keyword][0];
    return keyword;
  }

  private read(keyword: Exclude<Keyword, 'if'>, line: Line, setting: Setting): Statement[] {
    const { site } = line;
    const value = (expected: string): Value => this.code.value(line.form(expected));
    switch (keyword) {
      case 'set':
        return this.assignments(line, setting);
      case 'add': {
        const [place, amount] = [this.place(line, 'other'), value('an amount')];
        return place ? [{ kind: 'set', site, place, value: operation('add', [place, amount], site) }] : [];
      }
      case 'unset': {
        const place = this.place(line, setting);
        return place ? [{ kind: 'unset', site, place }] : [];
      }
      case 'let': {
        const [name, given] = [line.variable(), value('a value')];
        return [{ kind: 'let', site, variable: this.names.declareVariable(name.word, name.site), value: given }];
      }
      case 'for':
        return [this.loop(line, setting)];
      case 'after': {
        const delay = line.time('a duration', (form) => this.code.value(form));
        return [{ kind: 'after', site, delay, body: this.body(line, 'other') }];
      }
      case 'else':
        return line.fail('misplaced-statement', 'This "else" lines up with no "if" above it.', site);
      case 'need':
        return this.conditions(line).map((each) => ({ kind: 'need', ...each }));
      case 'instead':
        return [{ kind: 'instead', site, args: value('a set of arguments') }];
      case 'sense':
        return this.senses.read(line);
      case 'suggest': {
        const command = this.command(line);
        this.suggestions.push({ site, command });
        return [{ kind: 'suggest', site, command, args: value('a set of arguments') }];
      }
      case 'print': {
        const values = [value('something to print')];
        while (!line.isDone) values.push(value(''));
        return [{ kind: 'print', site, values }];
      }
      case 'refuse':
      case 'stop':
        return [{ kind: keyword, site }];
    }
  }

  private assignments(line: Line, setting: Setting): Statement[] {
    const statements: Statement[] = [];
    do {
      const site = line.here;
      const place = this.place(line, setting);
      const value = this.code.value(line.form('a value'));
      if (place && this.isPhysical) this.checkPhysical(place, value, line, site);
      if (place) statements.push({ kind: 'set', site, place, value });
    } while (!line.isDone);
    return statements;
  }

  /** A value that has to be worked out is checked when it is. */
  private checkPhysical({ steps }: Path, value: Value, line: Line, site: Site): void {
    const last = steps.at(-1);
    const fault = last?.kind === 'member' && isWrittenOut(value) && physicalFault(last.name, value);
    if (fault) line.fail('bad-scene', `In a physical world, ${fault}.`, site);
  }

  private place(line: Line, setting: Setting): Path | undefined {
    const form = line.form('a thing and its attribute');
    if (form.kind !== 'word' || form.word.literal || !form.word.text.includes('.')) {
      const message = `Expected a thing and its attribute, with a dot between them. Write: ${line.usage}`;
      line.fail('bad-statement', message, form.site);
    }
    return this.names.path(form, setting === 'state' ? 'declare' : 'use');
  }

  private conditions(line: Line): { site: Site; condition: Value }[] {
    const conditions = [];
    do conditions.push({ site: line.here, condition: this.code.value(line.form('a condition')) });
    while (!line.isDone);
    return conditions;
  }

  private conditional(line: Line, waiting: Line[], setting: Setting): Statement {
    const chain = [{ line, isTested: true }];
    while (chain.at(-1)!.isTested && waiting.at(-1)?.takes('else')) {
      const next = waiting.pop()!;
      next.usage = STATEMENTS.else[0];
      chain.push({ line: next, isTested: next.takes('if') });
    }
    const branches = chain.map(({ line: each, isTested }): Branch => {
      const conditions = isTested ? this.conditions(each).map(({ condition }) => condition) : [true];
      return { condition: operation('and', conditions, each.site), body: this.body(each, setting) };
    });
    return { kind: 'if', site: line.site, branches };
  }

  private loop(line: Line, setting: Setting): Statement {
    const { scope } = this.context;
    const name = line.variable();
    if (!line.takes('in')) line.expected('"in"');
    const among = this.code.value(line.form('a set'));
    const mark = scope.mark();
    const variable = this.names.declareVariable(name.word, name.site);
    const body = this.body(line, setting);
    scope.release(mark);
    return { kind: 'for', site: line.site, variable, among, body };
  }

  body(line: Line, setting: Setting): Block {
    line.end();
    if (line.below.length === 0) line.fail('bad-indent', 'Nothing is indented under this line.', line.site);
    return this.block(line.below, setting);
  }
}
