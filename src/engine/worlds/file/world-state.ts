/** What is true in a world. The changes since the last `commit` can be undone. */
import type { ObjectValue, Value } from '../../terms/value.ts';

type Change = readonly [thing: ObjectValue, attribute: string, before: Value | undefined];

export class WorldState {
  private readonly byAttribute = new Map<string, Map<ObjectValue, Value>>();
  private changes: Change[] = [];

  get(thing: ObjectValue, attribute: string): Value | undefined {
    return this.byAttribute.get(attribute)?.get(thing);
  }

  /** In the order in which they got it. */
  holders(attribute: string): ReadonlyMap<ObjectValue, Value> {
    return this.byAttribute.get(attribute) ?? new Map();
  }

  /** Without a value, the thing loses the attribute. */
  set(thing: ObjectValue, attribute: string, value: Value | undefined): void {
    this.changes.push([thing, attribute, this.get(thing, attribute)]);
    this.write(thing, attribute, value);
  }

  undo(): void {
    for (const change of this.commit().reverse()) this.write(...change);
  }

  commit(): Change[] {
    const { changes } = this;
    this.changes = [];
    return changes;
  }

  private write(thing: ObjectValue, attribute: string, value: Value | undefined): void {
    let values = this.byAttribute.get(attribute);
    if (values === undefined) this.byAttribute.set(attribute, (values = new Map()));
    if (value === undefined) values.delete(thing);
    else values.set(thing, value);
  }
}
