/** One learned state or model in full: what it says, what it was learned from, and how it has fared. */
import { Check } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import type { LearnedSchema } from '../../engine/analysis/promotion/promote.ts';
import { OCCASIONS } from '../../engine/run/export-models.ts';
import type { Evidence } from '../../engine/run/recording/learned/catalogue.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { PlaceLink } from '../editor/place-link.tsx';
import { WhyLink } from '../explain/links.tsx';
import { useSelection } from '../graph/selection.ts';
import { seek, useCursor } from '../recording/cursor.ts';
import { useQuery } from '../recording/use-query.ts';
import { useLearning, type Item } from './learning.ts';
import { ratingWords, Sparkline, stateSentence } from './standing.tsx';

export function EvidenceView({ item }: { item: Item }): ReactNode {
  const { name, learnedAtUs, rating, end } = item;
  const view = useRef<HTMLElement>(null);
  const atUs = useCursor((cursor) => cursor.atUs);
  const schema = useLearning(({ schemas }) => schemas.get(name));
  const { data: evidence } = useQuery(view, 'learnedEvidence', [name, learnedAtUs]);
  const { data: ratings } = useQuery(view, 'learnedRatings', [{ names: [name], atUs }]);
  // Its evidence lies before it was learned, where only what is selected stays in the list.
  const select = (): void => useSelection.setState({ key: name });
  return (
    <section ref={view} className="evidence" aria-label="Evidence" tabIndex={0} onClickCapture={select}>
      <h3>{schema?.reading ?? name}</h3>
      {schema && <Fit schema={schema} />}
      {evidence && <Grounds evidence={evidence} atUs={learnedAtUs} />}
      {item.state !== 'active' && (
        <p>
          {stateSentence(item)} {end && <WhyLink seq={end.seq} what="it was deleted" />}
        </p>
      )}
      {rating && (
        <figure>
          <Sparkline points={ratings?.[name] ?? []} untilUs={end?.atUs ?? atUs} />
          <figcaption>
            Success rate (line) and count (area) since {timeWords(learnedAtUs)}: now {ratingWords(rating)}
          </figcaption>
        </figure>
      )}
      <details>
        <summary>Replicode, as it was learned</summary>
        <pre>{schema?.text ?? `${name}:${item.text}`}</pre>
      </details>
    </section>
  );
}

function Fit({ schema: { existing, obstacle } }: { schema: LearnedSchema }): ReactNode {
  const place = useAnalysis(({ graph }) => graph?.nodes.find(({ key }) => key === existing)?.location);
  if (existing === undefined) return obstacle !== undefined && <p className="obstacle">{obstacle}</p>;
  return (
    <p>
      <Check className="success" /> Already in the Masterplan as <b>{existing}</b>{' '}
      {place && <PlaceLink place={place} />}
    </p>
  );
}

function Grounds({ evidence: { seq, extractor, facts }, atUs }: { evidence: Evidence; atUs: number }): ReactNode {
  return (
    <>
      <p>
        Learned at <Moment atUs={atUs} /> from {OCCASIONS[extractor]} ({extractor}).{' '}
        <WhyLink seq={seq} what="it was learned" />
      </p>
      <ul>
        {facts.map((fact, index) => (
          <li key={index}>
            <Moment atUs={fact.atUs} />
            <span>{fact.words}</span>
            {fact.seq !== null && <WhyLink seq={fact.seq} what={fact.words} />}
          </li>
        ))}
      </ul>
    </>
  );
}

function Moment({ atUs }: { atUs: number }): ReactNode {
  return (
    <button type="button" className="link" title="Move the time cursor there" onClick={() => seek(atUs)}>
      {timeWords(atUs)}
    </button>
  );
}
