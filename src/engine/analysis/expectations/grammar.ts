/** Reads what follows `expect`. docs/expectations.md gives the grammar. */
import { didYouMean } from '../../language/spelling.ts';
import { Token } from '../../language/syntax/lexer.ts';
import { literalAdvice } from '../../language/syntax/literal.ts';
import { quote } from '../../language/wording.ts';
import { COUNTERMEASURES } from '../../settings/countermeasures.ts';
import { isSettingName, parseSetting, SETTING_RULES, type ParsedSetting } from '../../settings/setting-rules.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Role } from '../../terms/classes.ts';
import { Duration, Timestamp } from '../../terms/time.ts';
import { Expression, hasRole, ObjectValue, Wildcard, type Value } from '../../terms/value.ts';
import type { Demand, Share, Window } from './expectation.ts';
import { ReadError, TermReader, type Vocabulary } from './term-reader.ts';

type Subject = Pick<Demand, 'topic' | 'pattern'>;

const OPENINGS = ['never', 'not', 'drive', 'model', 'probe', 'countermeasure', 'thresholds'];
const QUALIFIERS = ['at', 'by', 'before', 'after', 'between', 'within', 'once', 'over', 'under', 'with'] as const;
/** The trace does not show these as the payloads of facts, so a `never` about one would always hold. */
const WRAPPERS: readonly Role[] = ['fact', '|fact', 'goal', 'pred', 'success'];

/** Also gives the offset where the last token ends. Throws a `ReadError`. */
export function readDemand(text: string, vocabulary: Vocabulary): Demand & { readonly end: number } {
  const terms = new TermReader(text, vocabulary, 'pattern');
  return { ...new DemandReader(text, terms, vocabulary).demand(), end: terms.lexer.previousEnd };
}

class DemandReader {
  private window: Window = { fromUs: 0, untilUs: Infinity };
  private times: number | undefined;
  private timesBound: Share['bound'] | undefined;
  private within = 0;
  private share: Share | undefined;
  private settings: Partial<Settings> | undefined;

  constructor(
    private readonly text: string,
    private readonly terms: TermReader,
    private readonly vocabulary: Vocabulary,
  ) {}

  demand(): Demand {
    const { start } = this.terms.lexer;
    if (this.takes('never')) this.times = 0;
    const subject = this.subject();
    while (!this.terms.at(Token.End)) this.qualifier();
    const { window, times, timesBound, within, share, settings, terms } = this;
    if (share && (subject.topic !== 'drive' || times !== undefined)) {
      terms.fail('A share goes with a drive, and with no count, as in: drive thirst met at least 95%.', start);
    }
    if (subject.topic === 'thresholds' && (times !== undefined || window.fromUs > 0)) {
      terms.fail('Say only by when, as in: thresholds restored by 5s.', start);
    }
    const options = { ...(timesBound && { timesBound }), ...(share && { share }), ...(settings && { settings }) };
    return { ...subject, window, times, within, ...options };
  }

  private subject(): Subject {
    if (this.takes('drive')) return this.drive();
    if (this.takes('model')) return this.model();
    if (this.takes('probe')) return this.probe();
    const { terms, word } = this;
    // An author may have given these two words to objects of their own.
    if (!this.vocabulary.names.has(word) && this.takes('countermeasure')) return this.countermeasure();
    if (!this.vocabulary.names.has(word) && this.takes('thresholds'))
      return { topic: 'thresholds', pattern: this.oneOf(['restored']) };
    if (!terms.at(Token.OpenParen) && word !== 'not' && !this.vocabulary.names.has(word)) {
      const advice = didYouMean(word, [...OPENINGS, ...this.vocabulary.names.keys()]);
      const otherwise = ' If this comment is prose, start it with another word than "expect".';
      terms.expected('a command or a fact in parentheses, or drive, model or probe', advice || otherwise);
    }
    const pattern = this.claim();
    const [holds, payload] = pattern;
    return { topic: holds && hasRole(payload, 'cmd') ? 'command' : 'fact', pattern };
  }

  private claim(wrappers: readonly string[] = WRAPPERS): [holds: boolean, payload: Value] {
    const { terms } = this;
    const holds = !this.takes('not');
    const { start } = terms.lexer;
    const payload = terms.term();
    if (payload === Wildcard.ONE) return [holds, payload];
    if (payload instanceof Expression && !wrappers.includes(payload.cls.role)) return [holds, payload];
    return terms.fail('Write what the fact says, such as (mk.val h position 15), with "not" for a |fact.', start);
  }

  private drive(): Subject {
    const outcomes = ['met', 'failed'];
    const { terms } = this;
    const { start } = terms.lexer;
    const isNamed = this.vocabulary.names.has(this.word) || (this.word !== '' && !this.isNear(outcomes));
    const named = isNamed ? terms.term() : Wildcard.ONE;
    if (isNamed && !(named instanceof ObjectValue)) terms.fail('Name a drive, or its top-level model.', start);
    const outcome = this.oneOf(outcomes);
    const pattern = hasRole(named, 'mdl') ? [Wildcard.ONE, named, outcome] : [named, Wildcard.ONE, outcome];
    return { topic: 'drive', pattern };
  }

  private model(): Subject {
    // That somebody has a goal can be a cause.
    const wrappers = WRAPPERS.filter((role) => role !== 'goal');
    const side = (): Value => (this.terms.at(Token.Wildcard) ? this.terms.term() : this.claim(wrappers));
    let pattern: Value = Wildcard.ONE;
    if (!this.terms.at(Token.End) && !this.isNear(['learned'])) {
      const cause = side();
      this.oneOf(['->']);
      pattern = [cause, side()];
    }
    this.oneOf(['learned']);
    return { topic: 'model', pattern };
  }

  private probe(): Subject {
    const { terms, literal } = this;
    if (typeof literal !== 'string') return terms.expected('the text of the probe, in quotes');
    return terms.take({ topic: 'probe', pattern: literal });
  }

  private countermeasure(): Subject {
    const steps = ['raised', 'lowered'];
    const name = this.isNear(steps) ? Wildcard.ONE : this.oneOf(COUNTERMEASURES);
    return { topic: 'countermeasure', pattern: [name, this.oneOf(steps)] };
  }

  private qualifier(): void {
    const { terms, literal } = this;
    const { start } = terms.lexer;
    if (typeof literal === 'number') return this.countOf(literal, start);
    const word = this.oneOf(QUALIFIERS, 'at, by, before, after, between, within, once or a number of times');
    if (word === 'once') return this.count(1, start);
    if (word === 'within') return this.tolerance();
    if (word === 'with') return this.otherSettings();
    if (word === 'over' || word === 'under') return this.bounded(word, start);
    if (word === 'at' && this.takes('least')) return this.bounded('at least', start);
    if (word === 'at' && this.takes('most')) return this.bounded('at most', start);
    const [fromUs, untilUs] = this.span(word);
    this.window = { fromUs: Math.max(this.window.fromUs, fromUs), untilUs: Math.min(this.window.untilUs, untilUs) };
    if (this.window.fromUs > this.window.untilUs) terms.fail('This leaves no time in which it could happen.', start);
  }

  private span(word: 'at' | 'by' | 'before' | 'after' | 'between'): [fromUs: number, untilUs: number] {
    const us = this.time();
    if (word === 'at') return [us, us];
    if (word === 'after') return [us + 1, Infinity];
    if (word !== 'between') return [0, word === 'by' ? us : us - 1];
    this.oneOf(['and']);
    return [us, this.time()];
  }

  private time(): number {
    const { terms, literal } = this;
    if (literal instanceof Duration || literal instanceof Timestamp) return terms.take(literal.us);
    const advice = literal === undefined ? literalAdvice(this.word) : undefined;
    return terms.expected('a time such as 800ms', advice === undefined ? '' : ` ${advice}`);
  }

  private tolerance(): void {
    const { terms, literal } = this;
    if (typeof literal === 'number' && literal >= 0) this.within = terms.take(literal);
    else
      terms.expected('by how much numbers may differ', literal instanceof Duration ? ' For a time, write "by".' : '');
  }

  private bounded(bound: Share['bound'], start: number): void {
    const { literal } = this;
    if (typeof literal !== 'number') return this.percentage(bound, start);
    this.timesBound = bound;
    this.countOf(literal, start, '"times", or "%" with no space before it');
  }

  private countOf(times: number, start: number, expected?: string): void {
    if (!Number.isInteger(times) || times < 0) this.terms.fail('A count is a whole number.');
    this.terms.lexer.next();
    this.oneOf(['times'], expected);
    this.count(times, start);
  }

  private percentage(bound: Share['bound'], start: number): void {
    const percent = /^\d+(\.\d+)?%$/.test(this.word) ? Number.parseFloat(this.word) : Infinity;
    if (percent > 100) this.terms.expected('a share from 0% to 100%');
    if (this.share) this.terms.fail('The share has been said already.', start);
    this.share = this.terms.take({ bound, percent });
  }

  /** The rest of the comment, written as after `--set`. */
  private otherSettings(): void {
    const { terms } = this;
    const { start } = terms.lexer;
    if (terms.at(Token.End)) terms.expected('a setting, as in meta_controller=all');
    while (!terms.at(Token.End)) terms.lexer.next();
    for (const { 0: assignment, index } of this.text.slice(start, terms.lexer.previousEnd).matchAll(/\S+/g)) {
      const read = readAssignment(assignment);
      if ('fault' in read) throw new ReadError(read.fault, start + index, start + index + assignment.length);
      this.settings = { ...this.settings, ...read.change };
    }
  }

  private count(times: number, start: number): void {
    if (this.times !== undefined) this.terms.fail('How often it happens has been said already.', start);
    this.times = times;
  }

  private get word(): string {
    return this.terms.at(Token.Word) ? this.terms.lexer.word.text : '';
  }

  private get literal(): Value | undefined {
    return this.terms.at(Token.Word) ? this.terms.lexer.word.literal?.value : undefined;
  }

  private isNear(keywords: readonly string[]): boolean {
    return keywords.includes(this.word) || didYouMean(this.word, keywords) !== '';
  }

  private takes(keyword: string): boolean {
    return this.word === keyword && this.terms.take(true);
  }

  private oneOf<Keyword extends string>(
    keywords: readonly Keyword[],
    wanted: string = keywords.map(quote).join(' or '),
  ): Keyword {
    const found = keywords.find((keyword) => keyword === this.word);
    return found ? this.terms.take(found) : this.terms.expected(wanted, didYouMean(this.word, keywords));
  }
}

function readAssignment(text: string): ParsedSetting {
  const [, name, value = ''] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (name === undefined) return { fault: `After "with" come only settings, as key=value, not ${quote(text)}.` };
  if (name === 'clock' && value === 'real') return { fault: 'A run with other settings cannot be on the real clock.' };
  if (isSettingName(name)) return parseSetting(name, value);
  return { fault: `There is no setting named ${quote(name)}.${didYouMean(name, Object.keys(SETTING_RULES))}` };
}
