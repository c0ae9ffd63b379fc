/** Which attributes say where a thing is. Replicode has no type for that, so it goes by their names. */

const WHOLE = /^(\w+_)?(pos|position|location|place|at)$/i;
const ONE_AXIS = /^((pos|position|location)_?)?([xy])$|^([xy])_?(pos|position)$/i;

/** `whole` holds a vector, or a number along a line. */
export function axisOf(attribute: string): 'x' | 'y' | 'whole' | undefined {
  const match = ONE_AXIS.exec(attribute);
  if (match) return (match[3] ?? match[4])?.toLowerCase() === 'x' ? 'x' : 'y';
  return WHOLE.test(attribute) ? 'whole' : undefined;
}
