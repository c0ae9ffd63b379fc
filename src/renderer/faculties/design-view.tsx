import './design.css';
import { chunk, sumBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { DesignPicture, PicturedThing } from '../../engine/faculties/design/picture.ts';
import type { Level } from '../../engine/faculties/design/project.ts';
import { counted } from '../../engine/language/wording.ts';

type Props = { picture: DesignPicture };

const TITLES: Readonly<Record<Level, string>> = {
  functional: 'Function',
  behavioural: 'Behaviour',
  structural: 'Objects',
  topological: 'Surfaces',
};
const STATUSES = { waiting: 'Waiting for its drive', working: 'Working', done: 'Done', 'given up': 'Given up' };
const STANDINGS = { open: 'no design yet', planned: 'planned', forecast: 'forecast to hold', shown: 'shown' };

export function DesignView({ picture }: Props): ReactNode {
  const { status, action, counts } = picture;
  const { lot, experiment, step, trial, surprises } = counts;
  return (
    <div className="design">
      <p>
        <b>{STATUSES[status]}</b>
        {action && `: ${action}`}.{' '}
        <span className="muted">
          {lot} by lot, {counted(experiment, 'experiment')}, {counted(step, 'planned step')}, {counted(trial, 'trial')};{' '}
          {surprises} unforeseen.
        </span>
      </p>
      <div className="levels">
        <Tier level="functional" picture={picture}>
          <Functions picture={picture} />
        </Tier>
        <Tier level="behavioural" picture={picture}>
          <Behaviour picture={picture} />
        </Tier>
        <Tier level="structural" picture={picture}>
          <Objects things={picture.things} />
        </Tier>
        <Tier level="topological" picture={picture}>
          <Surfaces networks={picture.networks} />
        </Tier>
      </div>
    </div>
  );
}

/** With the schema that is at work, if it is of this level, and what the level last asked of a lower one. */
function Tier({ level, picture, children }: Props & { level: Level; children: ReactNode }): ReactNode {
  const schema = picture.schema?.level === level ? picture.schema.name : undefined;
  const request = picture.asked.find(({ from }) => from === level);
  return (
    <div role="group" aria-label={TITLES[level]} data-active={schema !== undefined}>
      <p>
        <b>{TITLES[level]}</b> {schema && <span className="schema">{schema}</span>}
      </p>
      {children}
      {request && (
        <p className="muted">
          ↓ Last asked for {request.what}: {request.why}.
        </p>
      )}
    </div>
  );
}

function Functions({ picture: { functions, plan, ranking } }: Props): ReactNode {
  return (
    <>
      {functions.map(({ name, role, words, standing }, at) => (
        <p key={at}>
          To {role} <code>{name}</code>: {words}. <span data-is={standing}>{STANDINGS[standing]}</span>
        </p>
      ))}
      {plan.length > 0 && <p>Plan: {plan.join(' → ')}</p>}
      {ranking.length > 0 && (
        <details>
          <summary>Designs by closeness to the goal</summary>
          {ranking.map(({ steps, closeness }) => (
            <p key={steps}>
              <span className="muted">{Math.round(100 * closeness)}%</span> {steps}
            </p>
          ))}
        </details>
      )}
    </>
  );
}

function Behaviour({ picture: { concepts, last } }: Props): ReactNode {
  return (
    <>
      {concepts.length === 0 && <p className="muted">No experience yet.</p>}
      {concepts.map(({ stimulus, when, behaviour, count }) => (
        <p key={`${stimulus} ${when}`}>
          <code>{stimulus}</code> {when}: <span data-is={behaviour}>{behaviour}</span>{' '}
          <span className="muted">×{count}</span>
        </p>
      ))}
      {last && (
        <p className="muted">
          Last seen: {last.action}
          {last.isImpeded && ', which stopped the hand'}.{last.changes.length === 0 && ' Nothing moved.'}
        </p>
      )}
      {last?.changes.map(({ name, travel, swing }, at) => (
        <p key={at}>
          The {name} {swing ? `swung every ${swing.period} s` : `moved ${travel} m`}
          {swing && <Density shares={swing.density} />}
        </p>
      ))}
    </>
  );
}

function Density({ shares }: { shares: readonly number[] }): ReactNode {
  const most = Math.max(...shares) || 1;
  const label = `Its movement by region of the swing: ${shares.map((share) => `${Math.round(100 * share)}%`).join(', ')}`;
  return (
    <span className="density" role="img" aria-label={label} title={label}>
      {shares.map((share, at) => (
        <i key={at} style={{ opacity: 0.1 + (0.9 * share) / most }} />
      ))}
    </span>
  );
}

function boxAbout(points: readonly (readonly number[])[], margin: number): string {
  const [xs, ys] = [points.map(([x = 0]) => x), points.map(([, y = 0]) => y)];
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return [left, top, Math.max(...xs) + margin - left, Math.max(...ys) + margin - top].join(' ');
}

function Objects({ things }: { things: readonly PicturedThing[] }): ReactNode {
  if (things.length === 0) return <p className="muted">None seen yet.</p>;
  const centreOf = ({ outline: [x, y] }: PicturedThing): number[] => [x, -y];
  return (
    <div className="beside">
      <svg role="img" aria-label="The objects from above" viewBox={boxAbout(things.map(centreOf), 0.3)}>
        {things.map((thing) => {
          const other = things.find(({ id }) => id === thing.tiedTo && id > thing.id);
          return other && <polyline key={thing.id} className="tie" points={[thing, other].map(centreOf).join(' ')} />;
        })}
        {things.map(({ id, color, isRound, outline: [x, y, heading, length, width] }) => (
          <rect
            key={id}
            transform={`translate(${x} ${-y}) rotate(${(-heading * 180) / Math.PI})`}
            {...{ x: -length / 2, y: -width / 2, width: length, height: width, rx: isRound ? length : 0, fill: color }}
          />
        ))}
      </svg>
      <div>
        {things.map(({ id, name, tiedTo, surfaces }) => (
          <p key={id}>
            {name}{' '}
            <span className="muted">
              {surfaces === 0 ? 'by its outline' : counted(surfaces, 'surface')}
              {tiedTo !== null && ', on a coil'}
            </span>
          </p>
        ))}
      </div>
    </div>
  );
}

function Surfaces({ networks }: Pick<DesignPicture, 'networks'>): ReactNode {
  if (!networks || networks.surfaces.length === 0) return <p className="muted">None viewed yet.</p>;
  const surfaces = networks.surfaces.map((each) => ({
    ...each,
    views: chunk(each.views, 2),
    links: chunk(each.links, 2),
  }));
  const viewBox = boxAbout(
    surfaces.flatMap(({ views }) => views),
    15,
  );
  return (
    <div className="beside">
      <svg role="img" aria-label={`The networks of views of the ${networks.name}`} viewBox={viewBox}>
        {surfaces.map(({ views, links }, at) => (
          <g key={at} data-surface={at % 4}>
            <path
              d={links.map(([from = 0, to = 0]) => `M${views[from]?.join(' ')}L${views[to]?.join(' ')}`).join('')}
            />
            <path className="views" d={views.map((view) => `M${view.join(' ')}h0`).join('')} />
          </g>
        ))}
      </svg>
      <div>
        <p>
          The {networks.name}, in{' '}
          {counted(
            sumBy(surfaces, ({ views }) => views.length),
            'view',
          )}
        </p>
        {surfaces.map(({ views, links, isCurved }, at) => (
          <p key={at}>
            <i data-surface={at % 4} /> {isCurved ? 'curved' : 'flat'}{' '}
            <span className="muted">
              {counted(views.length, 'view')}, {counted(links.length, 'link')}
            </span>
          </p>
        ))}
      </div>
    </div>
  );
}
