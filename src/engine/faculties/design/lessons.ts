/** Turns what a push was seen to do into experiences, by following the chain of contacts that the model itself suggests. */
import { distance, dot, minus } from '../../terms/space.ts';
import { SLIGHT, type Change } from './changes.ts';
import { extentOf, leftOf } from './footprint.ts';
import { Forecast, type Contact } from './forecast.ts';
import type { Knowledge, Response } from './knowledge.ts';
import { pieceIn, type Layout, type Push } from './layout.ts';

/** One push, as it was seen. */
interface Episode {
  readonly push: Push;
  readonly before: Layout;
  readonly after: Layout;
  /** By the id of the thing. */
  readonly changes: ReadonlyMap<number, Change>;
}

/** Each lesson may lengthen or cut the chain, so it is forecast anew after each. */
export function learnFrom(episode: Episode, stroke: number, knowledge: Knowledge): void {
  const done = new Set<string>();
  const keyOf = ({ stimulus, piece }: Contact): string => `${stimulus} ${piece.id}`;
  for (;;) {
    const { contacts } = new Forecast(episode.before, episode.push, stroke, knowledge);
    const contact = contacts.find((each) => !done.has(keyOf(each)));
    if (contact === undefined) return;
    done.add(keyOf(contact));
    const judge = contact.stimulus === 'load' ? responseToLoad : responseToPush;
    const response = tookPlace(contact, episode, knowledge) ? judge(contact, episode, knowledge) : undefined;
    if (response) knowledge.learn(contact, response);
  }
}

/** A blow that was glancing or faint, or never came, says nothing of the piece. */
function tookPlace(
  { stimulus, from, piece, direction, driven, speed }: Contact,
  { changes }: Episode,
  knowledge: Knowledge,
): boolean {
  if (from === undefined) return true;
  const across = leftOf(direction);
  const offset = Math.abs(dot(minus(piece.centre, from.piece.centre), across));
  const isSquare = offset < 0.6 * Math.max(extentOf(piece, across), extentOf(from.piece, across));
  const excursion = changes.get(from.piece.id)?.excursion ?? 0;
  if (stimulus === 'load') return isSquare && excursion > SLIGHT;
  // If nothing has moved, the piece is to blame only when what leans on it is known to be loose.
  if (excursion < SLIGHT && !knowledge.isLoose(from.piece)) return false;
  return isSquare && excursion > from.run - SLIGHT / 2 && (driven > 3 * SLIGHT || speed > 0.5);
}

function responseToLoad({ from, room: amplitude }: Contact, { after }: Episode): Response | undefined {
  const spring = pieceIn(after, from?.piece.id);
  const rest = from?.piece.rest;
  if (!spring || !rest) return undefined;
  return { behaviour: distance(spring.centre, rest) > amplitude / 3 ? 'impeded' : 'unimpeded', measure: 0 };
}

function responseToPush(contact: Contact, { changes }: Episode, knowledge: Knowledge): Response | undefined {
  const { piece, by, tie, driven, speed, room } = contact;
  const change = changes.get(piece.id);
  if (change === undefined) return undefined;
  if (change.swing) return { behaviour: 'oscillating', measure: change.swing.rate };
  // It may be the thing ahead that stood firm.
  if (change.excursion < 2 * SLIGHT) return room < 2 * SLIGHT ? undefined : { behaviour: 'impeded', measure: 0 };
  // What pushed it may be keeping it from swinging back.
  if (tie !== 'none' && by !== 'hand') return undefined;
  const isCutShort = change.excursion > room - SLIGHT;
  if (isCutShort && knowledge.expect(contact)?.behaviour === 'unimpeded') return undefined;
  return { behaviour: 'unimpeded', measure: Math.max(0, change.excursion - driven) / Math.max(0.1, speed), isCutShort };
}
