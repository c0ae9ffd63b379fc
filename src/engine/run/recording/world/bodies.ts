/** Of a physical world's many cells, those that its picture needs. Things that have been taken away cost it nothing. */
import type { Cell } from './cell.ts';

const DRAWN = new Set([
  'shape',
  'size',
  'color',
  'position',
  'orientation',
  'heading',
  'arm',
  'holding',
  'joint',
  'ends',
  'stiffness',
  'thickness',
  'gaze',
  'view',
  'sight',
]);

export function cellsOfBodies(cells: readonly Cell[], atUs: number): Cell[] {
  const isPart = ({ attribute, truths }: Cell): boolean =>
    (attribute === 'shape' || attribute === 'joint') && Boolean(truths?.at(atUs));
  const parts = new Set(cells.filter(isPart).map(({ thing }) => thing));
  return cells.filter(
    ({ thing, attribute, prediction, goal }) =>
      (prediction ?? goal) !== undefined || attribute === 'source' || (parts.has(thing) && DRAWN.has(attribute)),
  );
}
