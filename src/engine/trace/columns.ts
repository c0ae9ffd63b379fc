/** Growing collections of numbers. They live in typed arrays, so a million entries are no work for the collector. */

export class Column {
  length = 0;
  private buffer = new Float64Array(16);

  /** Not a copy. It stays valid as the column grows, but does not grow with it. */
  get values(): Float64Array {
    return this.buffer.subarray(0, this.length);
  }

  at(position: number): number | undefined {
    return position < this.length ? this.buffer[position] : undefined;
  }

  push(value: number): void {
    if (this.length === this.buffer.length) {
      const larger = new Float64Array(Math.ceil(this.length * 1.5));
      larger.set(this.buffer);
      this.buffer = larger;
    }
    this.buffer[this.length++] = value;
  }
}

const PAGE_LENGTH = 1024;

/** From ids to numbers that are not negative. Ids lie close together, though not always near 0. */
export class IdTable {
  private readonly pages = new Map<number, Float64Array>();

  get(id: number): number | undefined {
    const value = this.pages.get(Math.floor(id / PAGE_LENGTH))?.[id % PAGE_LENGTH] ?? -1;
    return value < 0 ? undefined : value;
  }

  set(id: number, value: number): void {
    const number = Math.floor(id / PAGE_LENGTH);
    let page = this.pages.get(number);
    if (page === undefined) this.pages.set(number, (page = new Float64Array(PAGE_LENGTH).fill(-1)));
    page[id % PAGE_LENGTH] = value;
  }
}

/** A list of numbers for each id. Most lists are short, so all are threaded through two columns. */
export class IdLists {
  private readonly latest = new IdTable();
  private readonly values = new Column();
  private readonly earlier = new Column();

  /** Adding a list's last value again does nothing. */
  add(id: number, value: number): void {
    const latest = this.latest.get(id);
    if (latest !== undefined && this.values.at(latest) === value) return;
    this.earlier.push(latest ?? -1);
    this.latest.set(id, this.values.length);
    this.values.push(value);
  }

  /** In the order they were added. */
  get(id: number): Float64Array {
    const list = new Column();
    for (let at = this.latest.get(id) ?? -1; at >= 0; at = this.earlier.at(at) ?? -1)
      list.push(this.values.at(at) ?? 0);
    return list.values.reverse();
  }
}
