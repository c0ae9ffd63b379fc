import './timelines.css';
import { useState, type CSSProperties, type ReactNode } from 'react';
import {
  cellOf,
  type BasisPicture,
  type ComponentPicture,
  type Link,
  type TimelinesPicture,
} from '../../engine/faculties/timelines/picture.ts';
import { counted } from '../../engine/language/wording.ts';

const ROW_HEIGHT = 22;
const LANE_WIDTH = 7;
const LINK_WORDS: Readonly<Record<Link[0], string>> = { bus: 'observes', steers: 'steers', manages: 'manages' };

export function TimelinesView({ picture }: { picture: TimelinesPicture }): ReactNode {
  const [picked, pick] = useState<string>();
  const shown =
    picture.find(({ name }) => name === picked) ?? picture.findLast(({ isEnabled }) => isEnabled) ?? picture[0];
  if (shown === undefined) return null;
  const { name, state, basis } = shown;
  return (
    <div className="timelines">
      <div className="network">
        <Wires picture={picture} />
        <ul aria-label="The network">
          {picture.map((each) => (
            <li key={each.name} style={{ height: ROW_HEIGHT }}>
              <button aria-pressed={each === shown} onClick={() => pick(each.name === picked ? undefined : each.name)}>
                <Summary component={each} />
              </button>
            </li>
          ))}
        </ul>
      </div>
      <p>
        <b>{name}</b>: {state}
      </p>
      {basis && <Sheets basis={basis} isReducer={shown.kind === 'reducer'} />}
    </div>
  );
}

function Summary({ component }: { component: ComponentPicture }): ReactNode {
  const { kind, name, links, isEnabled, convergence } = component;
  const wiring = Object.entries(LINK_WORDS).flatMap(([link, word]) => {
    const others = links.flatMap(([each, other]) => (each === link ? other : []));
    return others.length > 0 ? `${word} ${others.join(', ')}` : [];
  });
  const words = [isEnabled === false ? `disabled ${kind}` : kind, ...wiring].join(', ');
  return (
    <>
      <b data-enabled={isEnabled}>{name}</b>
      <span className="muted" title={words}>
        {words}
      </span>
      {convergence !== undefined && <span className="muted">{convergence}% converged</span>}
    </>
  );
}

/** A dot for each component, and each link in a lane of its own. The rows say the same in words. */
function Wires({ picture }: { picture: TimelinesPicture }): ReactNode {
  const yOf = (name: string): number => (picture.findIndex((each) => each.name === name) + 0.5) * ROW_HEIGHT;
  const wires = picture
    .flatMap(({ name, links }) => links.map(([kind, other]) => ({ kind, from: yOf(name), to: yOf(other) })))
    .toSorted((a, b) => Math.abs(a.from - a.to) - Math.abs(b.from - b.to));
  const lanes = Math.min(wires.length, 8);
  const x = lanes * LANE_WIDTH + 8;
  return (
    <svg aria-hidden width={x + 7} height={picture.length * ROW_HEIGHT}>
      {wires.map(({ kind, from, to }, at) => (
        <path
          key={`${kind} ${from} ${to}`}
          data-link={kind}
          d={`M${x} ${from}h${-7 - ((at % lanes) + 1) * LANE_WIDTH}V${to}H${x}`}
        />
      ))}
      {picture.map(({ name, kind, isEnabled }) => (
        <circle key={name} data-kind={kind} data-enabled={isEnabled} cx={x} cy={yOf(name)} r={4.5} />
      ))}
    </svg>
  );
}

function Sheets({ basis, isReducer }: { basis: BasisPicture; isReducer: boolean }): ReactNode {
  const { lines, timeframes, completed, eigentimelines, learned, components, weights, linesLeftOut } = basis;
  const noun = isReducer ? 'component' : 'eigentimeline';
  const sheets = [
    { title: isReducer ? 'Now' : 'Completed', grid: completed },
    ...eigentimelines.map(([grid, percent], at) => ({ title: `${noun} ${at + 1}, ${percent}%`, grid })),
  ];
  return (
    <>
      <div className="sheets" role="group" aria-label={`The completed timeline, and the leading ${noun}s`} tabIndex={0}>
        <table>
          <thead>
            <tr>
              <td rowSpan={2} />
              {sheets.map(({ title }) => (
                <th key={title} scope="colgroup" colSpan={timeframes.length} className="opens">
                  {title}
                </th>
              ))}
            </tr>
            <tr>
              {sheets.flatMap(({ title }) =>
                timeframes.map((timeframe, at) => (
                  <th key={`${title} ${timeframe}`} scope="col" className={at === 0 ? 'opens' : undefined}>
                    {timeframe}
                  </th>
                )),
              )}
            </tr>
          </thead>
          <tbody>
            {lines.map((line, row) => (
              // oxlint-disable-next-line react/no-array-index-key -- Two ranges of a command may have the same end.
              <tr key={row}>
                <th scope="row">{line}</th>
                {sheets.flatMap(({ title, grid }, sheet) =>
                  timeframes.map((timeframe, at) => (
                    <Cell
                      key={`${title} ${timeframe}`}
                      letter={grid.charAt(row * timeframes.length + at)}
                      isEigen={sheet > 0}
                      opens={at === 0}
                    />
                  )),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="legend muted">
        <i data-is="given" /> given <i data-is="completed" /> completed <i data-is="more" /> more than usual{' '}
        <i data-is="less" /> less
      </p>
      <p className="muted">
        {counted(components, noun)} with {counted(weights, 'weight')}, from{' '}
        {counted(learned, isReducer ? 'frame' : 'timeline')}.
        {linesLeftOut > 0 && ` It has ${counted(linesLeftOut, 'line')} more than are shown.`}
      </p>
    </>
  );
}

function Cell({ letter, isEigen, opens }: { letter: string; isEigen: boolean; opens: boolean }): ReactNode {
  const cell = cellOf(letter);
  const className = opens ? 'opens' : undefined;
  if (cell === undefined) return <td className={className} />;
  const { weight, isGiven } = cell;
  const sort = isEigen ? 'more' : isGiven ? 'given' : 'completed';
  const style: CSSProperties & { '--weight': number } = { '--weight': Math.abs(weight) };
  return (
    <td className={className}>
      <i
        role="img"
        aria-label={String(weight)}
        title={String(weight)}
        data-is={weight < 0 ? 'less' : sort}
        style={style}
      />
    </td>
  );
}
