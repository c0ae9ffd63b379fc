/** The ferry's waters. The routes and shoals are the Masterplan's own, so the chart follows edits to them. */
import { minBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Shown } from '../../../engine/trace/shown.ts';
import { act, disturb } from '../hands.ts';
import type { PictureProps } from '../pictures.ts';
import type { Scene } from '../scene.ts';
import { Ghosts, Handle, Spot, Stage, type Point } from '../stage.tsx';

const CHARTED: ReadonlyMap<string, Point> = new Map(
  Object.entries({
    yard: { x: 50, y: 95 },
    mainland: { x: 160, y: 95 },
    inlet: { x: 295, y: 80 },
    island: { x: 425, y: 105 },
    cape: { x: 205, y: 240 },
    lighthouse: { x: 350, y: 240 },
  }),
);
const HULL = 'M-25 -4H25L18 8H-19Z';
const VAN = 'M-11 0V-12H5L11 -6V0Z';

function waysOf(scene: Scene, attribute: string): (readonly [string, string])[] {
  return scene.having(attribute).flatMap(({ thing, sensed }) => sensed.map((to) => [thing, String(to)] as const));
}

/** A place that the example does not have lies in the open water between the two routes. */
function chartOf(scene: Scene): Map<string, Point> {
  const named = [...waysOf(scene, 'route').flat(), scene.word('ferry', 'berth'), scene.word('van', 'location')];
  const names = [...new Set(named)].filter((name) => name !== undefined).filter((name) => name !== 'ferry');
  const others = names.filter((name) => !CHARTED.has(name));
  const added = (name: string): Point => ({ x: (480 * (others.indexOf(name) + 0.5)) / others.length, y: 172 });
  return new Map(names.map((name) => [name, CHARTED.get(name) ?? added(name)]));
}

export default function Ferry({ scene }: PictureProps): ReactNode {
  const chart = chartOf(scene);
  const names = [...chart.keys()];
  const [berth = '', location = ''] = [scene.word('ferry', 'berth'), scene.word('van', 'location')];
  const mooring = (place: Shown): Point | undefined => chart.get(String(place));
  const parking = (place: Shown): Point | undefined => {
    const at = mooring(place === 'ferry' ? berth : place);
    return at && (place === 'ferry' ? { x: at.x + 8, y: at.y - 6 } : { x: at.x, y: at.y - 26 });
  };
  const nearest = (to: Point, among: readonly string[], at: typeof mooring): string | undefined =>
    minBy(among, (name) => Math.hypot((at(name)?.x ?? Infinity) - to.x, (at(name)?.y ?? Infinity) - to.y));
  const after = (name: string, among: readonly string[], { x, y }: Point): string | undefined =>
    among.at((among.indexOf(name) + x + y) % among.length);
  const [ferry, van] = [mooring(berth), parking(location)];
  return (
    <Stage label={`The ferry is at ${berth}, and the van is at ${location}`}>
      <rect x={-2000} y={-2000} width={4480} height={4300} fill="var(--water)" />
      <Routes scene={scene} chart={chart} />
      {[...chart].map(([name, { x, y }]) => (
        <Spot key={name} label={`Sail to ${name}`} onPress={() => act('sail', 'ferry', name)}>
          <g transform={`translate(${x} ${y})`}>
            <path
              d="M-44 -20Q-46 -44 -18 -46Q8 -54 30 -44Q48 -38 44 -20Q24 -12 0 -14Q-28 -11 -44 -20Z"
              fill="var(--land)"
            />
            {name === 'lighthouse' && <path d="M24 -24L27 -50H33L36 -24ZM25 -52L30 -59L35 -52Z" fill="var(--paint)" />}
            <text className="on-water" y={28} textAnchor="middle">
              {name}
            </text>
          </g>
        </Spot>
      ))}
      {ferry && (
        <Handle
          {...ferry}
          label={`The ferry, at ${berth}. Drag it or use the arrow keys to put it elsewhere.`}
          onDrop={(to) => disturb('ferry', 'berth', nearest(to, names, mooring) ?? berth)}
          onArrow={(way) => disturb('ferry', 'berth', after(berth, names, way) ?? berth)}
        >
          <path d="M-19 -4V-15H-7V-4Z" fill="var(--raised)" stroke="var(--fact)" />
          <path d={HULL} fill="var(--fact)" />
        </Handle>
      )}
      {van && (
        <Handle
          {...van}
          label={`The van, at ${location}. Drag it or use the arrow keys to put it elsewhere.`}
          onDrop={(to) => disturb('van', 'location', nearest(to, [...names, 'ferry'], parking) ?? location)}
          onArrow={(way) => disturb('van', 'location', after(location, [...names, 'ferry'], way) ?? location)}
        >
          <path d={VAN} fill="var(--paint)" />
          <path d="M1 -10H4L8 -6H1Z" fill="var(--raised)" />
          <circle cx={-6} r={2.6} fill="var(--text)" />
          <circle cx={6} r={2.6} fill="var(--text)" />
        </Handle>
      )}
      <Ghosts cell={scene.cell('ferry', 'berth')} place={mooring} badge={{ x: 36, y: 6 }}>
        <path d="M-30 -7H30L20 11H-21Z" />
      </Ghosts>
      <Ghosts cell={scene.cell('van', 'location')} place={parking} badge={{ x: 24, y: -18 }}>
        <path d="M-14 4V-15H6L14 -7V4Z" />
      </Ghosts>
    </Stage>
  );
}

function Routes({ scene, chart }: PictureProps & { chart: ReadonlyMap<string, Point> }): ReactNode {
  const shoals = waysOf(scene, 'shoal').map(String);
  return waysOf(scene, 'route').map((way) => {
    const [from, to] = way.map((name) => chart.get(name));
    if (!from || !to) return null;
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    return (
      <g key={String(way)}>
        {shoals.includes(String(way)) && (
          <>
            <ellipse cx={middle.x} cy={middle.y + 6} rx={24} ry={17} fill="var(--shallows)" />
            <text className="quiet" x={middle.x} y={middle.y + 17} textAnchor="middle">
              shoal
            </text>
          </>
        )}
        <path d={`M${from.x} ${from.y}L${to.x} ${to.y}`} stroke="var(--edge)" strokeDasharray="5 4" />
      </g>
    );
  });
}
