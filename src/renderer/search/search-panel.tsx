import './search.css';
import { CaseSensitive, WholeWord, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect } from 'react';
import { placeName } from '../editor/place-link.tsx';
import { PlaceList } from '../editor/place-list.tsx';
import { Empty } from '../shell/empty.tsx';
import { IconButton } from '../shell/icon-button.tsx';
import { countOf } from '../shell/words.ts';
import { changeQuery, followText, MAX_MATCHES, useSearch } from './search.ts';

export function SearchPanel(): ReactNode {
  const { query, mode, matches } = useSearch();
  useEffect(followText, []);
  const files = new Set(matches?.map(({ file }) => file)).size;
  const found =
    mode === 'text' ? countOf(matches?.length ?? 0, 'match', 'matches') : countOf(matches?.length ?? 0, 'reference');
  const isCut = mode === 'text' && matches?.length === MAX_MATCHES;
  return (
    <div className="panel search">
      <div className="search-bar">
        <input
          aria-label="Search in project"
          placeholder="Search in project"
          spellCheck={false}
          value={query.text}
          onFocus={(event) => event.target.select()}
          onChange={(event) => changeQuery({ text: event.target.value })}
          onKeyDown={(event) => event.key === 'Enter' && changeQuery({})}
        />
        <Switch option="matchCase" label="Match case" icon={CaseSensitive} />
        <Switch option="wholeName" label="Whole names only" icon={WholeWord} />
        <p aria-live="polite">{files > 0 && `${isCut ? 'The first ' : ''}${found} in ${countOf(files, 'file')}`}</p>
      </div>
      {matches === null && <Empty>Searches the Replicode and settings files, with their unsaved text.</Empty>}
      {matches?.length === 0 && <Empty>No file has that text.</Empty>}
      {matches !== null && matches.length > 0 && (
        <PlaceList key={query.text} label="Results" places={matches}>
          {(match) => (
            <>
              <span>
                {match.before}
                <mark>{match.text}</mark>
                {match.after}
              </span>
              <small>{placeName(match)}</small>
            </>
          )}
        </PlaceList>
      )}
    </div>
  );
}

function Switch({
  option,
  label,
  icon,
}: {
  option: 'matchCase' | 'wholeName';
  label: string;
  icon: LucideIcon;
}): ReactNode {
  const isOn = useSearch(({ query }) => query[option]);
  return <IconButton label={label} icon={icon} isOn={isOn} onClick={() => changeQuery({ [option]: !isOn })} />;
}
