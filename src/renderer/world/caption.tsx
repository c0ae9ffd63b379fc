import type { ReactNode } from 'react';
import type { Claim } from '../../engine/run/recording/world/moment.ts';
import { explain } from '../explain/question.ts';
import { LOOKS } from '../shell/looks.ts';
import { countOf } from '../shell/words.ts';
import { ClaimChip } from './claims.tsx';
import type { Picture } from './pictures.ts';
import type { Scene } from './scene.ts';

const MOST_CLAIMS = 12;

/** There may be room for only the first few. */
function rankOf({ kind, status }: Claim): number {
  return 2 * ['failed', 'open', 'met'].indexOf(status) + Number(kind === 'prediction');
}

/** Says in words what a drawing lays over the world, and so is its legend too. `left` cells were not drawn. */
export function Caption({ scene, picture, left }: { scene: Scene; picture?: Picture; left: number }): ReactNode {
  const reword = (words: string): string => picture?.reword?.(words, scene) ?? words;
  const claims = scene.cells
    .flatMap((cell) => cell.claims.map((claim) => ({ cell, claim })))
    .sort((a, b) => rankOf(a.claim) - rankOf(b.claim));
  return (
    <div className="world-caption" role="group" aria-label="What the agent does, predicts and wants">
      {left > 0 && (
        <span className="warning">{countOf(left, 'position is', 'positions are')} not drawn. Use the filter.</span>
      )}
      {scene.commands.map(({ seq, title, isRefused }) => (
        <button
          key={seq}
          type="button"
          className="chip"
          data-claim="command"
          data-status={isRefused ? 'failed' : 'met'}
          title="Click to ask why."
          onClick={() => explain({ kind: 'why', seq })}
        >
          <LOOKS.command.icon />
          {reword(isRefused ? `refused ${title}` : title)}
        </button>
      ))}
      {claims.slice(0, MOST_CLAIMS).map(({ cell, claim }) => (
        <ClaimChip key={`${claim.seq} ${cell.thing} ${cell.attribute}`} cell={cell} claim={claim} reword={reword} />
      ))}
      {claims.length > MOST_CLAIMS && <span className="muted">{claims.length - MOST_CLAIMS} more under Things</span>}
      {claims.length + scene.commands.length === 0 && (
        <span className="muted">The agent predicts and wants nothing here just now.</span>
      )}
    </div>
  );
}
