type Plain = number | string | boolean;

/** The value of an attribute in a world's true state. A symbol or an entity is its name, and null means "gone". */
export type Shown = Plain | readonly Plain[] | null;
