import './breakpoints.css';
import { X } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { BreakEvent, Hit, Place } from '../../engine/run/control/breakpoint.ts';
import { BREAK_EVENTS, labelIn } from '../../engine/run/control/breakpoint.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import type { Pause } from '../../protocol/run.ts';
import { Shortcut } from '../commands/shortcut.tsx';
import { PlaceLink } from '../editor/place-link.tsx';
import { KINDS, kindStyle } from '../graph/kinds.ts';
import { useLearning } from '../learned/learning.ts';
import { useRun } from '../run/run.ts';
import { IconButton } from '../shell/icon-button.tsx';
import { toggleEvent, togglePlace, useBreakpoints } from './breakpoints.ts';
import { locationOf } from './gutter.ts';

const EVENT_WORDS: Readonly<Record<BreakEvent, string>> = {
  'prediction-failed': 'A prediction fails',
  learned: 'A model is learned',
  'drive-failed': 'A drive fails',
};
const REASONS: Readonly<Record<Pause['reason'], string>> = {
  asked: 'Paused',
  breakpoint: 'Paused on a breakpoint',
  step: 'Paused after a step',
  time: 'Paused',
};
/** The comment on a learned definition only repeats its reading. */
const COMMENT_LINE = /^;.*\n/gm;

export function BreakpointsPanel(): ReactNode {
  const { places, events } = useBreakpoints();
  const scroller = useRef<HTMLDivElement>(null);
  // Whoever has just ticked an event has scrolled past the place where its hit will stand.
  useEffect(
    () =>
      useRun.subscribe(({ pause }, previous) => {
        if (pause && pause !== previous.pause) scroller.current?.scrollTo({ top: 0 });
      }),
    [],
  );
  return (
    <div ref={scroller} className="breakpoints">
      <Paused />
      <section>
        <h3>Pause when</h3>
        {BREAK_EVENTS.map((event) => (
          <label key={event}>
            <input type="checkbox" checked={events.includes(event)} onChange={() => toggleEvent(event)} />
            {EVENT_WORDS[event]}
          </label>
        ))}
      </section>
      <section>
        <h3>Pause when these fire</h3>
        {places.length === 0 && (
          <p>
            Click in the margin beside a state, model or program, or press <Shortcut command="toggleBreakpoint" /> in
            it.
          </p>
        )}
        <ul>
          {places.map((place) => (
            <PlaceRow key={`${place.line} ${place.file}`} place={place} />
          ))}
        </ul>
      </section>
    </div>
  );
}

function PlaceRow({ place }: { place: Place }): ReactNode {
  const { file, line, heading } = place;
  const name = labelIn(heading) ?? heading;
  return (
    <li className="breakpoint-row">
      <i className="breakpoint-mark" />
      <code title={heading}>{name}</code>
      <PlaceLink place={{ file, line, column: 1, endLine: line, endColumn: 1 }} />
      <IconButton label={`Remove the breakpoint on ${name}`} icon={X} onClick={() => togglePlace(place)} />
    </li>
  );
}

function Paused(): ReactNode {
  const pause = useRun((run) => run.pause);
  const nowUs = useRun((run) => (run.pause ? run.nowUs : 0));
  if (pause === null) return null;
  return (
    <section>
      <h3>{`${REASONS[pause.reason]} at ${timeWords(nowUs)}`}</h3>
      {pause.hits.map((hit, i) => (
        <HitCard key={i} hit={hit} />
      ))}
      {pause.hits.length === 0 && (
        <p>
          Press <Shortcut command="stepReduction" /> to see what fires next, with its bindings.
        </p>
      )}
    </section>
  );
}

function HitCard({ hit }: { hit: Hit }): ReactNode {
  const { kind, name, deed, bindings, inputs, products } = hit;
  const { label, icon: Icon } = KINDS[kind];
  const location = locationOf(hit);
  const lesson = useLearning(({ schemas }) => (deed === 'was learned' ? schemas.get(name) : undefined));
  return (
    <article className="hit" style={kindStyle(kind)}>
      <header>
        <Icon role="img" aria-label={label} />
        <span>
          <b>{name}</b> {deed}
        </span>
        {location && <PlaceLink place={location} />}
      </header>
      {lesson && <p>{lesson.reading}</p>}
      {bindings.length > 0 && (
        <table aria-label="Bindings">
          <tbody>
            {bindings.map(([variable, value], i) => (
              <tr key={i}>
                <th scope="row">{variable}</th>
                <td>{value}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <Terms title="From" terms={inputs} />
      <Terms title="Result" terms={lesson ? [lesson.text.replaceAll(COMMENT_LINE, '')] : products} />
    </article>
  );
}

function Terms({ title, terms }: { title: string; terms: readonly string[] }): ReactNode {
  if (terms.length === 0) return null;
  return (
    <>
      <h4>{title}</h4>
      <ul aria-label={title}>
        {terms.map((term, i) => (
          <li key={i}>{term}</li>
        ))}
      </ul>
    </>
  );
}
