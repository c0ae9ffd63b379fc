/** The principal components of a reducer or planner: how they are charged, saved and loaded. */
import type { FacultyPort } from '../faculty.ts';
import { Ccipca } from './ccipca.ts';
import type { Learned } from './component.ts';

/** So many multiplications take about as long as a unit of `WORK_COSTS`. */
const PRODUCTS_PER_UNIT = 256;

export function basisFor(port: FacultyPort, width: number, plan: { components: number; memory: number }): Ccipca {
  return new Ccipca(width, plan.components, plan.memory, (products) =>
    port.spend(Math.ceil(products / PRODUCTS_PER_UNIT)),
  );
}

export function saveBasis({ count, residue, mean, vectors }: Ccipca, ...levels: readonly number[]): Learned {
  return [count, [residue, ...levels], [mean, ...vectors].map((row) => [...row])];
}

export function loadBasis(basis: Ccipca, [count, [residue = 0], rows]: Learned): boolean {
  const fits = rows[0]?.length === basis.width;
  if (fits) basis.restore(count, residue, rows);
  return fits;
}
