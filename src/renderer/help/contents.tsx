/** The two lists that lead to pages. */
import { type ReactNode, useMemo } from 'react';
import { Empty } from '../shell/empty.tsx';
import { ManualLink } from './manual-link.tsx';
import { contentsOf } from './manual.ts';
import { MANUAL } from './pages.ts';
import { search } from './search.ts';

export function Contents(): ReactNode {
  return (
    <nav className="help-list help-contents" aria-label="Contents">
      {contentsOf(MANUAL).map(({ title, pages }) => (
        <section key={title}>
          <h2>{title}</h2>
          {pages.map((page) => (
            <ManualLink key={page.path} place={{ page: page.path }}>
              {page.title}
            </ManualLink>
          ))}
        </section>
      ))}
    </nav>
  );
}

export function Results({ query }: { query: string }): ReactNode {
  const hits = useMemo(() => search(MANUAL, query), [query]);
  if (hits.length === 0) return <Empty>No section has all of these words.</Empty>;
  return (
    <nav className="help-list help-results" aria-label="Results">
      {hits.map(({ place, title, pageTitle, excerpt }) => (
        <ManualLink key={`${place.page}#${place.anchor}`} place={place}>
          <b>{title === pageTitle ? title : `${pageTitle} › ${title}`}</b>
          <small>{excerpt}</small>
        </ManualLink>
      ))}
    </nav>
  );
}
