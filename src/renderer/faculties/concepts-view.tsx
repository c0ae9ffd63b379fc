import './concepts.css';
import type { CSSProperties, ReactNode } from 'react';
import type {
  ConceptsPicture,
  MapPicture,
  ProcedurePicture,
  PrototypePicture,
} from '../../engine/faculties/concepts/picture.ts';
import { FEATURES } from '../../engine/language/faculties/concepts.ts';
import { counted } from '../../engine/language/wording.ts';

const GOALS: Readonly<Record<string, string>> = { hunger: 'stills hunger', pain: 'hurts', nothing: 'does nothing' };
const SHAPES = FEATURES.slice(-3);
const FIRST_SHAPE = FEATURES.length - SHAPES.length;
/** A feature that varies by more than this is shown as one that does not count. */
const LOOSE = 0.15;
/** In metres round the map. */
const BORDER = 0.5;

export function ConceptsView({ picture }: { picture: ConceptsPicture }): ReactNode {
  const { reason, stack, prototypes, procedures, map } = picture;
  return (
    <div className="concepts">
      <p>
        {reason ? <b>Moved by {reason}</b> : <b>Idle</b>}
        {stack.length > 0 && `: ${stack.join(' › ')}`}
      </p>
      <div className="memories">
        <section>
          <Prototypes prototypes={prototypes} />
          <ul aria-label="Procedures">
            {procedures.map((procedure) => (
              <Procedure key={procedure.name} procedure={procedure} />
            ))}
          </ul>
        </section>
        <Chart map={map} />
      </div>
    </div>
  );
}

function Prototypes({ prototypes }: { prototypes: readonly PrototypePicture[] }): ReactNode {
  if (prototypes.length === 0) return <p className="muted">It knows no kind of thing yet.</p>;
  return (
    <table aria-label="Prototypes">
      <thead>
        <tr>
          <th>Prototype</th>
          <th>Shape</th>
          <th>Size, m</th>
          <th>Colour</th>
          <th>Met</th>
        </tr>
      </thead>
      <tbody>
        {prototypes.map((prototype, index) => (
          <Prototype key={index} prototype={prototype} />
        ))}
      </tbody>
    </table>
  );
}

function Prototype({ prototype: { goal, count, means, deviations } }: { prototype: PrototypePicture }): ReactNode {
  const [size = 0, , ...colour] = means.slice(0, FIRST_SHAPE);
  const [sizeSpread = 0, , ...colourSpreads] = deviations.slice(0, FIRST_SHAPE);
  const shapes = SHAPES.filter((_, at) => means[FIRST_SHAPE + at]! > 0);
  const colourSpread = Math.max(...colourSpreads);
  const swatch: CSSProperties = { background: `rgb(${colour.map((part) => `${Math.round(100 * part)}%`).join(' ')})` };
  return (
    <tr>
      <td data-kind={goal}>{GOALS[goal] ?? goal}</td>
      <td data-loose={shapes.length > 1}>{shapes.length === SHAPES.length ? 'any' : shapes.join(' or ')}</td>
      <td data-loose={sizeSpread > LOOSE}>
        {Math.exp(size).toFixed(2)} ±{Math.round(100 * sizeSpread)}%
      </td>
      <td data-loose={colourSpread > LOOSE}>
        <i role="img" aria-label={`red, green and blue ${colour.join(', ')}`} style={swatch} /> ±
        {colourSpread.toFixed(2)}
      </td>
      <td>{count}</td>
    </tr>
  );
}

function stepText({ operator, state }: ProcedurePicture['steps'][number]): string {
  if (operator === 'reach') return `reach (${state.join(' ')})`;
  return operator === 'throw' ? `throw at ${state[0]} m/s, ${state[1]} rad` : operator;
}

function Procedure({ procedure }: { procedure: ProcedurePicture }): ReactNode {
  const { name, stance, steps, isSkilled, runs, errors } = procedure;
  const worst = Math.max(...errors, 0.01);
  const course = `Missed by ${errors[0]} m at first, and by ${errors.at(-1)} m last`;
  return (
    <li>
      <b>{name}</b>{' '}
      <span className="muted">
        {isSkilled ? 'open loop' : 'closed loop'}, {counted(runs, 'run')}
        {stance > 0 && `, from ${stance} m`}
      </span>
      <div>
        <code>{steps.map(stepText).join(' → ')}</code>
      </div>
      {errors.length > 0 && (
        <div className="errors">
          <span aria-hidden>
            {errors.map((error, at) => (
              <i key={at} style={{ height: `${(100 * error) / worst}%` }} />
            ))}
          </span>
          {course}
        </div>
      )}
    </li>
  );
}

const degrees = (radians: number): number => (radians * 180) / Math.PI;

/** The map has the axes in which the body began, so it is turned to bring its longest thing level. */
function levelled({ parts, places, body }: MapPicture): { turn: number; viewBox: string } {
  const longest = parts.toSorted((a, b) => b[2] - a[2])[0];
  const turn = -(longest?.[4] ?? 0);
  const ends = parts.flatMap(([x, y, length, , facing]) =>
    [-0.5, 0.5].map((share) => [x + share * length * Math.cos(facing), y + share * length * Math.sin(facing)] as const),
  );
  const points = [...ends, ...places, body];
  const xs = points.map(([x, y]) => x * Math.cos(turn) - y * Math.sin(turn));
  const ys = points.map(([x, y]) => -(x * Math.sin(turn) + y * Math.cos(turn)));
  const [left, top] = [Math.min(...xs) - BORDER, Math.min(...ys) - BORDER];
  return { turn, viewBox: `${left} ${top} ${Math.max(...xs) + BORDER - left} ${Math.max(...ys) + BORDER - top}` };
}

function Chart({ map }: { map: MapPicture }): ReactNode {
  const { parts, places, routes, here, body } = map;
  const { turn, viewBox } = levelled(map);
  const summary = `${counted(places.length, 'place')} and ${counted(routes.length, 'route')}`;
  return (
    <figure>
      <svg role="img" aria-label={`A map of ${summary}`} viewBox={viewBox}>
        <g transform={`scale(1 -1) rotate(${degrees(turn)})`}>
          {routes.map((points, at) => (
            <polyline key={at} points={points.join(' ')} />
          ))}
          {parts.map(([x, y, length, width, facing, kind], at) => {
            const [long, wide] = kind === 'wall' ? [length, width] : [Math.max(0.3, length), Math.max(0.3, width)];
            const transform = `translate(${x} ${y}) rotate(${degrees(facing)}) translate(${-long / 2} ${-wide / 2})`;
            return (
              <rect key={at} data-kind={kind} width={Math.abs(long)} height={Math.abs(wide)} transform={transform} />
            );
          })}
          {places.map(([x, y], at) => (
            <g
              key={at}
              className="place"
              data-here={at + 1 === here}
              transform={`translate(${x} ${y}) rotate(${-degrees(turn)}) scale(0.05 -0.05)`}
            >
              <circle r={8} />
              <text>{at + 1}</text>
            </g>
          ))}
          <path
            d="M0.35 0 L-0.2 0.22 L-0.2 -0.22 Z"
            transform={`translate(${body[0]} ${body[1]}) rotate(${degrees(body[2])})`}
          />
        </g>
      </svg>
      <figcaption className="muted">
        {summary}
        {here > 0 && `. It is in place ${here}`}.
      </figcaption>
    </figure>
  );
}
