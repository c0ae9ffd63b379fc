import './context-memory.css';
import type { ReactNode } from 'react';
import {
  REASONS,
  UNSURE,
  type ContextMemoryPicture,
  type Network,
  type Unit,
} from '../../engine/faculties/context-memory/picture.ts';
import { counted } from '../../engine/language/wording.ts';

/** The layer of each of a node's four places. */
const LAYERS = ['worlds', 'goals', 'classes', 'policies'] as const;
const KINDS = { worlds: 'World', goals: 'Goal', classes: 'Class', policies: 'Policy' } as const;
type Layer = (typeof LAYERS)[number];

/** The wires are drawn in a square of this side, which is stretched to fit. */
const SIDE = 100;
const ACROSS = 4;

export function ContextMemoryView({ picture }: { picture: ContextMemoryPicture }): ReactNode {
  const { nodeCount, nodes, steps, rewards, isSure, doing } = picture;
  const size = nodeCount === null ? 'Direct links' : counted(nodeCount, 'node');
  return (
    <div className="context-memory">
      <p>
        <b>{size}</b>
        {nodes.length < (nodeCount ?? 0) && `, ${nodes.length} shown`}.{' '}
        {doing ? (
          <>
            <code>{doing.policy}</code> is {REASONS[doing.reason]}.
          </>
        ) : (
          'None of its drives is raised.'
        )}
      </p>
      <div className="network">
        <Units network={picture} layers={['worlds', 'goals', 'classes']} />
        <Wiring network={picture} />
        <Units network={picture} layers={['policies']} />
      </div>
      <p className="muted">
        {rewards} of {counted(steps, 'step')} rewarded.{isSure || ` ${UNSURE}`}
      </p>
    </div>
  );
}

function Units({ network, layers }: { network: Network; layers: readonly Layer[] }): ReactNode {
  const row = (layer: Layer, [name, activation]: Unit): ReactNode => (
    <li key={`${layer} ${name}`} data-layer={layer} title={`${KINDS[layer]} ${name}: ${activation}`}>
      <span style={{ '--level': Math.min(1, activation) }} data-active={activation > 0.5}>
        <span className="name">{name}</span>
        <span className="level">{activation > 0 && activation}</span>
      </span>
    </li>
  );
  return (
    <ul aria-label={`The activations of the ${layers.join(', ')}`}>
      {layers.flatMap((layer) => network[layer].map((unit) => row(layer, unit)))}
    </ul>
  );
}

function Wiring({ network }: { network: Network }): ReactNode {
  const nodes = network.nodes.map((node, at) => {
    const activation = node[4];
    const names = LAYERS.map((layer, place) => network[layer][node[place]!]?.[0]);
    const words = `${names.slice(0, 3).join(' × ')} → ${names[3]}`;
    return { node, activation, words, ...spotOf(at, network.nodes.length) };
  });
  const active = nodes.filter(({ activation }) => activation > 0).map(({ words }) => words);
  return (
    <div className="wiring" role="img" aria-label={`Active context nodes: ${active.join('; ') || 'none'}`}>
      {nodes.map(({ node, activation, words, x, y }, at) => (
        <div key={at} className="node" data-active={activation > 0} style={{ '--level': Math.min(1, activation) }}>
          <svg viewBox={`0 0 ${SIDE} ${SIDE}`} preserveAspectRatio="none" aria-hidden>
            {LAYERS.map((layer, place) => (
              <path key={layer} data-layer={layer} d={wire(endOf(network, layer, node[place]!), [x, y])} />
            ))}
          </svg>
          <i title={`${words}: ${activation}`} style={{ left: `${x}%`, top: `${y}%` }} />
        </div>
      ))}
    </div>
  );
}

/** Staggered, so that neighbours do not touch in a low panel. */
function spotOf(at: number, count: number): { x: number; y: number } {
  return { x: SIDE * (0.38 + (0.3 * (at % ACROSS)) / (ACROSS - 1)), y: (SIDE * (at + 1)) / (count + 1) };
}

/** The rows of each list share its height equally. */
function endOf({ worlds, goals, classes, policies }: Network, layer: Layer, place: number): [number, number] {
  if (layer === 'policies') return [SIDE, (SIDE * (place + 0.5)) / policies.length];
  const above = { worlds: 0, goals: worlds.length, classes: worlds.length + goals.length }[layer];
  return [0, (SIDE * (above + place + 0.5)) / (worlds.length + goals.length + classes.length)];
}

function wire([fromX, fromY]: [number, number], [toX, toY]: [number, number]): string {
  const middle = (fromX + toX) / 2;
  return `M${fromX} ${fromY}C${middle} ${fromY} ${middle} ${toY} ${toX} ${toY}`;
}
