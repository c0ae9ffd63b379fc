import './drives.css';
import { RotateCcw, Target, Volume2, VolumeX } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import type { DriveAt } from '../../engine/run/recording/agent/drives.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { select } from '../editor/select.ts';
import { WhyLink, WhyNotLink } from '../explain/links.tsx';
import { useSelection } from '../graph/selection.ts';
import { useQuery } from '../recording/use-query.ts';
import { useCursorTime } from '../recording/use-time.ts';
import { LiveNote, NoRun } from '../run/live-note.tsx';
import { useTrials } from '../run/trials.ts';
import { Empty } from '../shell/empty.tsx';
import { IconButton } from '../shell/icon-button.tsx';
import { overrule, rulingOn, UNRULED } from './overrule.ts';
import { STATES } from './states.ts';
import { Strip } from './strip.tsx';

export function DrivesPanel(): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const { data: drives, fault } = useQuery(panel, 'drives', [useCursorTime(panel)]);
  return (
    <div ref={panel} className="panel agent-panel drives">
      {drives === undefined && <NoRun fault={fault}>Run the Masterplan to see what its agent wants, and why.</NoRun>}
      {drives?.length === 0 && (
        <Empty>This agent has no drives. Write a model whose right side is an entity, and raise a goal on that.</Empty>
      )}
      {drives && drives.length > 0 && (
        <>
          <ul aria-label="Drives">
            {drives.map((drive) => (
              <Drive key={drive.model} drive={drive} />
            ))}
          </ul>
          <LiveNote />
        </>
      )}
    </div>
  );
}

function Drive({ drive }: { drive: DriveAt }): ReactNode {
  const { name, modelName, status } = drive;
  const isSelected = useSelection(({ key }) => key === modelName || key === name);
  const look = status && STATES[status.state];
  return (
    <li aria-label={name} aria-current={isSelected}>
      <div className="line">
        <button type="button" className="drive-name" title={`Show ${modelName}`} onClick={() => select(modelName)}>
          <Target /> <b>{name}</b> <span className="muted">{modelName}</span>
        </button>
        <span
          className="drive-state"
          data-state={status?.state}
          title={status ? `Since ${timeWords(status.sinceUs)}` : undefined}
        >
          {look && <look.icon />}
          {look?.title ?? 'not raised yet'}
        </span>
      </div>
      <Strip drive={drive} />
      <Controls drive={drive} />
      <p>
        {status?.wants && `Wants ${status.wants}. `}
        {[look?.reason ?? [], status?.contests ?? []].flat().join(' ')}{' '}
        {status && status.plan.length > 0 && `Plan: ${status.plan.join(', then ')}. `}
        <span className="asks">
          {status && <WhyLink seq={status.seq} />}
          <WhyNotLink name={name} />
        </span>
      </p>
    </li>
  );
}

function Controls({ drive }: { drive: DriveAt }): ReactNode {
  const { name, status } = drive;
  const ruling = rulingOn(name, useTrials());
  const priority = ruling.priority ?? status?.priority;
  return (
    <div className="line priority" data-moved={ruling !== UNRULED}>
      <span className="muted">Priority</span>
      <input
        type="range"
        aria-label={`Priority of ${name}`}
        min={0}
        max={1}
        step={0.01}
        value={priority ?? 1}
        onChange={({ target }) => overrule(drive, { ...ruling, priority: target.valueAsNumber })}
      />
      <span className="figure">{priority ?? '–'}</span>
      {ruling.priority !== null && (
        <IconButton
          label={`Give ${name} its own priority`}
          icon={RotateCcw}
          onClick={() => overrule(drive, { ...ruling, priority: null })}
        />
      )}
      <button
        type="button"
        className="button outlined"
        aria-label={`${ruling.muted ? 'Unmute' : 'Mute'} ${name}`}
        onClick={() => overrule(drive, { ...ruling, muted: !ruling.muted })}
      >
        {ruling.muted ? <VolumeX /> : <Volume2 />}
        {ruling.muted ? 'Unmute' : 'Mute'}
      </button>
    </div>
  );
}
