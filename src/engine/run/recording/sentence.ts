/** Says any event of a recording in a sentence that stands by itself, mostly in the words of Why. */
import type { TraceEvent } from '../../trace/event.ts';
import { possessive, probeWords } from '../../trace/fact-words.ts';
import { shownWords } from '../../trace/shown.ts';
import { sayEvent } from '../why/sentences.ts';
import { Wording } from '../why/wording.ts';
import { loadSentence } from './load/words.ts';
import { printEvent } from './meaning.ts';
import type { Recording } from './recording.ts';
import { changeWords } from './timeline/console-line.ts';
import { castOf } from './timeline/recorded-lines.ts';

const wordings = new WeakMap<Recording, Wording>();

/** `who` is the name of the actor, if there is one. */
export function sentenceOf(recording: Recording, event: TraceEvent, who: string): string {
  const { program, store: trace, names } = recording;
  if (event.kind === 'changed') return `${changeWords(event.change, castOf(recording))}.`;
  if (event.kind === 'probe') return `A probe printed: ${probeWords(event)}`;
  if (event.kind === 'world')
    return `In the world, ${possessive(event.thing)} ${event.attribute} is ${shownWords(event.value)}.`;
  if (event.kind === 'pictured') return `${who} showed how it stands. Select it to see that in the Inspector.`;
  const ofLoad = loadSentence(recording, event);
  if (ofLoad !== undefined) return ofLoad;
  if (program === undefined) return printEvent(event, names);
  const words = wordings.get(recording) ?? new Wording({ program, trace, names }, Infinity);
  wordings.set(recording, words);
  if (event.kind === 'committed') return `${who || 'The planner'} committed to ${words.title(event.branch)}.`;
  if (event.kind === 'no-plan')
    return `${who || 'The planner'} was left with no plan for ${words.fact(event.goal, 'be')}.`;
  if (event.kind === 'command') return `The command ${words.title(event.fact)} was carried out.`;
  if (event.kind === 'injected' && who === '') {
    return event.fact ? `It came in that ${words.fact(event.fact)}.` : `${event.text} came in.`;
  }
  return sayEvent(event, who, undefined, words).sentence;
}
