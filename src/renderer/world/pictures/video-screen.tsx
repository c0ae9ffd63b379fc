/** The screen with the eye on it, and beside it, enlarged, what the eye sees and is expected to see. */
import { chunk, clamp, range } from 'es-toolkit';
import type { ReactNode } from 'react';
import { numbersOf } from '../../../engine/run/recording/world/values.ts';
import { shownWords, type Shown } from '../../../engine/trace/shown.ts';
import { act, disturb } from '../hands.ts';
import type { PictureProps } from '../pictures.ts';
import { Ghosts, Handle, scale, Stage } from '../stage.tsx';

const SCREEN = { left: 12, top: 12, side: 276 };
const FOVEA = { x: 385, y: 84, dot: 34 };
const SMALL_DOT = 12;

export default function VideoScreen({ scene }: PictureProps): ReactNode {
  const [size = 1] = numbersOf(scene.cell('screen', 'size')?.value);
  const { left, top, side } = SCREEN;
  const [across, up] = [scale([-0.5, size - 0.5], [left, left + side]), scale([-0.5, size - 0.5], [top + side, top])];
  const dot = side / size;
  const pattern = scene.having('fovea_pattern').find(({ thing }) => scene.cell(thing, 'position'));
  const [x, y] = numbersOf(pattern && scene.cell(pattern.thing, 'position')?.value);
  const within = (place: number): number => clamp(Math.round(place), 1, size - 2);
  const claims = pattern?.claims ?? [];
  const slotOf = (at: number): { x: number; y: number } => ({
    x: FOVEA.x + (at % 2 ? 42 : -42),
    y: 200 + 60 * Math.floor(at / 2),
  });
  return (
    <Stage label={pattern ? `The eye sees ${shownWords(pattern.value)}` : 'The screen, with no eye on it yet'}>
      <rect x={left} y={top} width={side} height={side} fill="var(--raised)" stroke="var(--edge)" />
      {chunk(numbersOf(scene.cell('screen', 'lit')?.value), 2).map(([litX = 0, litY = 0]) => (
        <rect
          key={`${litX} ${litY}`}
          x={across.toStage(litX - 0.5)}
          y={up.toStage(litY + 0.5)}
          width={dot}
          height={dot}
          fill="var(--text)"
        />
      ))}
      {pattern && x !== undefined && y !== undefined && (
        <Handle
          x={across.toStage(x)}
          y={up.toStage(y)}
          label={`${pattern.thing}, at ${x}, ${y}. The arrow keys move it as the agent would. Drag it to put it elsewhere.`}
          onDrop={(to) => disturb(pattern.thing, 'position', [within(across.toWorld(to.x)), within(up.toWorld(to.y))])}
          onArrow={(way) => act('move', pattern.thing, way.x, -way.y)}
        >
          <circle className="grip" r={14} />
          <rect
            x={-1.5 * dot}
            y={-1.5 * dot}
            width={3 * dot}
            height={3 * dot}
            fill="none"
            stroke="var(--paint)"
            strokeWidth={1.5}
          />
        </Handle>
      )}
      <Dots {...FOVEA} pattern={pattern?.value ?? null} />
      <text x={FOVEA.x} y={FOVEA.y + 70} textAnchor="middle">
        {pattern?.value ? shownWords(pattern.value) : 'The eye is asleep'}
      </text>
      {claims.map(
        (claim, at) => !claim.negated && <Dots key={claim.seq} {...slotOf(at)} dot={SMALL_DOT} pattern={claim.value} />,
      )}
      <Ghosts cell={pattern} place={(_, claim) => slotOf(claims.indexOf(claim))} badge={{ x: 24, y: -20 }}>
        <rect x={-22} y={-22} width={44} height={44} rx={4} />
      </Ghosts>
    </Stage>
  );
}

/** The digits of a pattern's name are its lit dots, counted by rows. */
function Dots({ x, y, dot, pattern }: { x: number; y: number; dot: number; pattern: Shown }): ReactNode {
  return range(9).map((at) => (
    <rect
      key={at}
      x={x + ((at % 3) - 1.5) * dot}
      y={y + (Math.floor(at / 3) - 1.5) * dot}
      width={dot}
      height={dot}
      fill={shownWords(pattern).includes(String(at + 1)) ? 'var(--text)' : 'var(--raised)'}
      stroke="var(--edge)"
    />
  ));
}
