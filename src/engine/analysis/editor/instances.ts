/** The argument lists that an `icst` or `imdl` of a state or model must have. */
import { exposedVariables } from '../../reasoning/schema.ts';
import { printValue } from '../../terms/print.ts';
import { membersOf, type ObjectValue, type Value } from '../../terms/value.ts';

/** The template and the other variables, each as the texts of its elements. With `declaring`, as `X:`. */
export function instanceArguments(schema: ObjectValue, declaring: boolean): [string[], string[]] {
  const template = membersOf(schema.members[0]);
  const print = (value: Value): string => printValue(value, { declaring });
  return [template.map(print), exposedVariables(template, membersOf(schema.members[1])).map(print)];
}

export function isSchema(object: ObjectValue | undefined): object is ObjectValue {
  return object?.cls.isSchema === true;
}
