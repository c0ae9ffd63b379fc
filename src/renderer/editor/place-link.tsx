import type { ReactNode } from 'react';
import type { Location } from '../../engine/language/diagnostic.ts';
import { shortPath } from '../workspace/workspace.ts';
import { reveal } from './editor.ts';

export function placeName({ file, line, column }: Location): string {
  return `${shortPath(file)}:${line}:${column}`;
}

export function PlaceLink({ place }: { place: Location }): ReactNode {
  return (
    <button type="button" className="link" onClick={() => void reveal(place)}>
      <bdi>{placeName(place)}</bdi>
    </button>
  );
}
