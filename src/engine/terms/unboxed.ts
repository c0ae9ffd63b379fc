/**
 * The first value of a number field, in the classes that every fact has objects of.
 *
 * Once a field has held a fraction or a time such as `GIGASEC`, V8 gives it a box of its own in every object of the
 * class, and copies that box on reading it. One that starts as no number keeps small whole numbers in place, and shares
 * the boxes of all others. The constructor must assign the real value.
 */
// oxlint-disable-next-line typescript/no-unsafe-type-assertion
export const UNBOXED: number = undefined as unknown as number;
