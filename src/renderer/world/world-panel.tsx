import './world.css';
import { Hand, Pause, Play, StepForward } from 'lucide-react';
import { Suspense, useMemo, useRef, type ReactNode } from 'react';
import { clamp } from 'es-toolkit';
import type { WorldOutline } from '../../engine/run/recording/world/queries.ts';
import { MILLISECOND_US } from '../../engine/terms/time.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { execute } from '../commands/commands.ts';
import { followEnd, seek } from '../recording/cursor.ts';
import { useQuery } from '../recording/use-query.ts';
import { useCursorTime, useExtent } from '../recording/use-time.ts';
import { NoRun } from '../run/live-note.tsx';
import { usePace } from '../run/pace.ts';
import { Choices } from '../shell/choices.tsx';
import { Empty } from '../shell/empty.tsx';
import { IconButton } from '../shell/icon-button.tsx';
import { clockWords } from '../shell/words.ts';
import { ActForm } from './act-form.tsx';
import { Caption } from './caption.tsx';
import { PICTURES, type Picture } from './pictures.ts';
import { Plan } from './plan.tsx';
import { usePlayback } from './playback.ts';
import { Scene } from './scene.ts';
import { Things } from './things.tsx';
import { useWorldView } from './view.ts';

const GLIDE_MS = { least: 100, unpaced: 200, most: 600 };

export function WorldPanel(): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const { data: world, fault } = useQuery(panel, 'worldOutline', []);
  return (
    <div ref={panel} className="panel agent-panel world">
      {world ? (
        <World world={world} />
      ) : (
        <NoRun fault={fault}>Run the Masterplan to see its world, and what the agent predicts and wants of it.</NoRun>
      )}
    </div>
  );
}

function World({ world }: { world: WorldOutline }): ReactNode {
  const { tab: chosen, search, isActing } = useWorldView();
  const pictures = Object.entries(PICTURES).filter(([, { fits }]) => fits(world));
  const tabs: Record<string, string> = {
    ...Object.fromEntries(pictures.map(([name, { title }]) => [name, title])),
    things: 'Things',
    ...(world.hasPositions && { plan: 'Plan' }),
  };
  const tab = chosen !== null && chosen in tabs ? chosen : (pictures[0]?.[0] ?? 'things');
  const picture = PICTURES[tab];
  return (
    <>
      <div className="line tools">
        <Choices label="View" options={tabs} value={tab} onChange={(next) => useWorldView.setState({ tab: next })} />
        {picture ? (
          <span className="spacer" />
        ) : (
          <input
            type="search"
            aria-label="Filter things and attributes"
            placeholder="Filter"
            value={search}
            onChange={({ target }) => useWorldView.setState({ search: target.value })}
          />
        )}
        <IconButton
          label="Act in the agent’s place"
          icon={Hand}
          isOn={isActing}
          onClick={() => (isActing ? useWorldView.setState({ isActing: false }) : execute('actInWorld'))}
        />
      </div>
      {isActing && <ActForm world={world} />}
      {world.cells.length === 0 ? (
        <Empty>
          Nothing has been sensed. Add a world file to the project, choose an io_device in Settings, or have a program
          inject facts such as (mk.val door status open) into stdin.
        </Empty>
      ) : tab === 'things' ? (
        <Things search={search} />
      ) : (
        <Drawing key={tab} picture={picture} search={search} frameUs={world.frameUs} />
      )}
      <Transport frameUs={world.frameUs} />
    </>
  );
}

/** With no picture, the plan. */
function Drawing(props: { picture: Picture | undefined; search: string; frameUs: number }): ReactNode {
  const { picture, search, frameUs } = props;
  const frame = useRef<HTMLDivElement>(null);
  const atUs = useCursorTime(frame);
  const filter = picture ? { onlyBodies: picture.onlyBodies === true } : { search, onlyPositions: true };
  const { data, fault } = useQuery(frame, 'worldMoment', [{ atUs, ...filter }]);
  const scene = useMemo(() => data && new Scene(data), [data]);
  const pace = usePace(({ speed }) => speed);
  const speed = usePlayback((playback) => playback.speed) ?? pace;
  const glideMs =
    speed === null ? GLIDE_MS.unpaced : clamp(frameUs / MILLISECOND_US / speed, GLIDE_MS.least, GLIDE_MS.most);
  const left = data && data.total - data.items.length;
  return (
    <div ref={frame} className="drawing" style={{ '--glide': `${glideMs}ms` }}>
      {fault !== null && <Empty>This moment cannot be shown: {fault}.</Empty>}
      {scene && fault === null && (
        <>
          <Suspense fallback={<div className="stage" />}>
            {picture ? <picture.View scene={scene} /> : <Plan scene={scene} />}
          </Suspense>
          <Caption scene={scene} picture={picture} left={picture ? 0 : (left ?? 0)} />
        </>
      )}
    </div>
  );
}

function Transport({ frameUs }: { frameUs: number }): ReactNode {
  const line = useRef<HTMLDivElement>(null);
  const [atUs, { startUs, endUs }] = [useCursorTime(line), useExtent(line)];
  const isPlaying = usePlayback(({ speed }) => speed !== null);
  return (
    <div ref={line} className="line transport">
      <CommandButton command="playWorld" icon={isPlaying ? Pause : Play} disabled={endUs <= startUs} />
      <input
        type="range"
        aria-label="Time cursor"
        aria-valuetext={clockWords(atUs)}
        min={Math.floor(startUs / frameUs)}
        max={Math.ceil(endUs / frameUs)}
        value={atUs >= endUs ? Math.ceil(endUs / frameUs) : Math.floor(atUs / frameUs)}
        onChange={({ target: { valueAsNumber: frame } }) =>
          frame * frameUs >= endUs ? followEnd() : seek(frame * frameUs)
        }
      />
      <span className="figure">{clockWords(atUs)}</span>
      <CommandButton command="stepFrame" icon={StepForward} />
    </div>
  );
}
