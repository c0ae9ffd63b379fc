/** A faculty's view of itself: plain data, which only that faculty's own view in the window understands. */
export type Picture = null | boolean | number | string | readonly Picture[] | { readonly [name: string]: Picture };
