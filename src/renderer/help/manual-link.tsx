import type { MouseEvent, ReactNode } from 'react';
import { visit } from './help.ts';
import type { Place } from './manual.ts';

export function ManualLink({ place, children }: { place: Place; children: ReactNode }): ReactNode {
  const follow = (event: MouseEvent): void => {
    event.preventDefault();
    visit({ kind: 'page', place });
  };
  return (
    <a href={`#${place.page}`} draggable={false} onClick={follow} onAuxClick={(event) => event.preventDefault()}>
      {children}
    </a>
  );
}
