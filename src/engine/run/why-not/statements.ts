/** Why a fact never held, or a command was never carried out. They go by the same words as in a question of why. */
import { minBy, sumBy } from 'es-toolkit';
import type { MemoryObject } from '../../executive/object.ts';
import { quote } from '../../language/wording.ts';
import { claimOf } from '../../terms/claim.ts';
import { Atom, Expression, hasRole, Wildcard, type Value } from '../../terms/value.ts';
import { membersIn, possessive } from '../../trace/fact-words.ts';
import { wordsOf } from '../why/occurrence.ts';
import { sayDifferences } from './difference.ts';
import { fromStater, staterOf } from './faculties.ts';
import type { Span } from './history.ts';
import { whyNoInput } from './missing-input.ts';
import { originsOf } from './producers.ts';
import type { Replay } from './replay.ts';
import { ending, type Trail } from './trail.ts';
import { say, sayClaim, sayInput, time } from './words.ts';

const UPSTREAM = 'Ask why not of the drive, model or program that should bring it about.';
const INSTEAD =
  'Ask why of the command that was given instead. If it was planned, its decision lists the plans that lost.';

/** A command's name and any of its first arguments, or an object, an attribute and perhaps a value, or an entity that a faculty states. */
export class Statement {
  /** The first in the span. The history keeps only a sample, so this watches the replay itself. */
  found: { readonly object: MemoryObject; readonly atUs: number } | undefined;

  private constructor(
    readonly words: readonly string[],
    readonly isCommand: boolean,
  ) {}

  /** To be called before `survey` is played. */
  static watch(survey: Replay, name: string, span: Span, commands: readonly string[]): Statement | undefined {
    const words = membersIn(`(${name})`);
    const isCommand = commands.includes(words[0] ?? '');
    const isFact = [2, 3].includes(words.length) && words.slice(0, 2).every((word) => labelled(survey, word));
    const entity = labelled(survey, name);
    if (!isCommand && !isFact && !(entity && staterOf(survey, entity))) return undefined;
    const statement = new Statement(words, isCommand);
    const see = ({ object }: { object: MemoryObject }, atUs = survey.nowUs): void => {
      if (statement.found || atUs > span.toUs) return;
      const isTimely = atUs >= span.fromUs || (claimOf(object)?.beforeUs ?? 0) > span.fromUs;
      if (isTimely && statement.isStatedBy(object)) statement.found = { object, atUs: Math.max(atUs, span.fromUs) };
    };
    for (const sighting of survey.history.sightings) see(sighting, sighting.atUs);
    survey.history.onEntry.push((view) => see(view));
    return statement;
  }

  private get isEntity(): boolean {
    return !this.isCommand && this.words.length === 1;
  }

  /** `count` is how many of the words must agree. */
  isPayload(payload: Value, count = this.words.length): boolean {
    if (this.isEntity) return hasRole(payload, 'ent') && say(payload) === this.words[0];
    if (!hasRole(payload, this.isCommand ? 'cmd' : 'mk.val')) return false;
    const said = wordsOf(say(payload));
    return this.words.slice(0, count).every((word, i) => word === said[i]);
  }

  isStatedBy(object: MemoryObject, count?: number): boolean {
    const claim = claimOf(object);
    return claim?.negated === false && this.isPayload(claim.payload, count);
  }

  sayIn(replay: Replay): string {
    if (this.isCommand) return `The command ${quote(this.words.join(' '))}`;
    const [thing = '', attribute] = this.words;
    if (this.words.length === 2) return `A fact about ${possessive(thing)} ${attribute}`;
    return sayClaim({ negated: false, payload: this.patternIn(replay) });
  }

  whyAbsent(replay: Replay, span: Span): Trail {
    const stated = this.isEntity && fromStater(replay, valueOf(replay, this.words[0] ?? ''));
    if (stated) return stated;
    const { objects } = replay.executive;
    const wanted = new Expression(objects.classNamed('fact'), [this.patternIn(replay), Wildcard.REST]);
    const text = this.isCommand ? 'No program carried out such a command.' : 'Nothing reported such a fact.';
    const cause = { reason: 'no-input', text, nextStep: UPSTREAM } as const;
    const alike = replay.history.within(span).filter(({ object }) => this.isStatedBy(object, this.isCommand ? 1 : 2));
    const closest = minBy(alike, ({ object }) => this.gapTo(object));
    if (closest) {
      const nearestMiss = `${sayInput(closest.object)} at ${time(closest.atUs)}: ${sayDifferences(wanted, closest.object)}.`;
      const nextStep = this.isCommand ? INSTEAD : UPSTREAM;
      return ending({ ...cause, nextStep, nearestMiss, related: originsOf(replay, closest) });
    }
    const group = [...objects.groups].find(({ label }) => label === 'primary');
    const need = { who: undefined, wanted, span, location: undefined, view: { text: '' }, isProgram: false };
    const trail = group && whyNoInput(replay, { ...need, group, takes: (object) => this.isStatedBy(object) });
    // With no pattern to blame, only what leads on to a supplier is worth telling. Its first link is the question.
    return trail && trail.chain.length > 0 ? { ...trail, chain: trail.chain.slice(1) } : ending(cause);
  }

  /** Each word that differs adds 1, or for numbers less, the nearer they are. */
  private gapTo(object: MemoryObject): number {
    const said = wordsOf(say(claimOf(object)?.payload));
    return sumBy([...this.words.entries()], ([i, word]) => {
      const gap = Math.abs(Number(word) - Number(said[i]));
      return Number.isNaN(gap) ? Number(word !== said[i]) : gap / (gap + 1);
    });
  }

  private patternIn(replay: Replay): Expression {
    const [name = '', ...rest] = this.words;
    const members = this.isCommand
      ? [new Atom('fid', name), [...rest.map((word) => valueOf(replay, word)), Wildcard.REST]]
      : [...this.words.map((word) => valueOf(replay, word)), Wildcard.ONE];
    const cls = replay.executive.objects.classNamed(this.isCommand ? 'cmd' : 'mk.val');
    return new Expression(cls, [...members.slice(0, 3), Wildcard.REST]);
  }
}

function labelled({ executive }: Replay, word: string): MemoryObject | undefined {
  return executive.objects.definitions.find(({ label }) => label === word);
}

function valueOf(replay: Replay, word: string): Value {
  if (word.startsWith('[')) return membersIn(word).map((member) => valueOf(replay, member));
  return labelled(replay, word) ?? (Number.isNaN(Number(word)) ? new Atom('undefined', word) : Number(word));
}
