/**
 * Reduces a run, its console text and its dump, to what a user can observe. Object numbers, generated labels and the
 * order within one instant are removed.
 */
import type { DumpEntry, DumpNode } from './parse-dump.ts';
import { parseDump } from './parse-dump.ts';

export interface RunRecord {
  readonly consoleText: string;
  readonly dump: string;
  /** Of every source file, to tell the author's labels from generated ones. */
  readonly sourceText: string;
  readonly runTimeMs: number;
}

type Node = DumpNode | undefined;

const TIME = /^(\d+)s:(\d+)ms:(\d+)us/;
const PROBE = /^\d+s:\d+ms:\d+us: /;
const GENERATED_LABEL = /^[a-z_.|]+_?\d+$/;
/** Their last member is the threshold of saliency propagation, which says nothing here. */
const WITH_THRESHOLD = new Set<Node>(['mk.val', 'cmd', 'ent', 'ont']);
/** The member that says what a payload is about. */
const NAMING_MEMBER = new Map(Object.entries({ cmd: 1, 'mk.val': 2 }));

/** Distinct outcome lines. */
export function outcomesOf({ consoleText, dump, sourceText, runTimeMs }: RunRecord): string[] {
  const objects = new DumpedObjects(parseDump(dump), new Set(sourceText.match(/[\w.]+(?=:\()/g)), runTimeMs);
  const probes = consoleText.split(/\r?\n/).filter((line) => PROBE.test(line));
  return [...new Set([...probes.map((line) => `probe ${line.trimEnd()}`), ...objects.outcomes()])];
}

class DumpedObjects {
  constructor(
    private readonly entries: ReadonlyMap<string, DumpEntry>,
    private readonly authored: ReadonlySet<string>,
    private readonly runTimeMs: number,
  ) {}

  *outcomes(): Iterable<string> {
    for (const [label, { body, injected }] of this.entries) {
      if (this.head(body) === 'mdl' && !this.authored.has(label)) {
        const sides = this.items(this.member(body, 2)).map((side) => this.showSide(side));
        yield `learned ${sides.join(' -> ')}`;
      }
      if (!injected) continue;
      yield* this.factLines('fact', body);
      yield* this.factLines('held', this.confirmedBy(body));
    }
  }

  /** The predicted fact, if this is the success of a prediction. */
  private confirmedBy(fact: Node): Node {
    const success = this.member(fact, 1);
    if (this.head(fact) !== 'fact' || this.head(success) !== 'success') return undefined;
    const subject = this.member(success, 1);
    const claim = this.member(subject, 1);
    return this.isFact(subject) && this.head(claim) === 'pred' ? this.member(claim, 1) : undefined;
  }

  /** One line for a `mk.val` or `cmd` that starts within the run, and none for anything else. */
  private factLines(kind: string, fact: Node): string[] {
    const [, payload, after, before] = this.items(fact);
    if (!this.isFact(fact) || !NAMING_MEMBER.has(this.head(payload) ?? '')) return [];
    const time = TIME.exec(this.show(after));
    if (!time || Number(time[1]) * 1000 + Number(time[2]) + Number(time[3]) / 1000 >= this.runTimeMs) return [];
    return [`${kind} ${this.show(after)} ${this.show(before)} ${this.sign(fact)}${this.show(this.resolve(payload))}`];
  }

  private showSide(fact: Node): string {
    if (!this.isFact(fact)) return '?';
    const payload = this.member(fact, 1);
    const name = NAMING_MEMBER.get(this.head(payload) ?? '');
    const detail = name === undefined ? '' : ` ${this.show(this.member(payload, name))}`.replace(/ \w*:$/, '');
    return `${this.sign(fact)}${this.head(payload) ?? this.show(payload)}${detail}`;
  }

  private show(node: Node = ''): string {
    if (typeof node === 'string') {
      const isGenerated = this.entries.has(node) && !this.authored.has(node) && GENERATED_LABEL.test(node);
      return isGenerated ? this.show(this.resolve(node)) : node;
    }
    const items = !node.isSet && WITH_THRESHOLD.has(node.items[0]) ? node.items.slice(0, -1) : node.items;
    const text = items.map((item) => this.show(item)).join(' ');
    return node.isSet ? `[${text}]` : `(${text})`;
  }

  private sign(fact: Node): string {
    return this.head(fact) === 'fact' ? '' : 'not ';
  }

  private isFact(node: Node): boolean {
    return this.head(node) === 'fact' || this.head(node) === '|fact';
  }

  private head(node: Node): string | undefined {
    const first = this.member(node, 0);
    return typeof first === 'string' ? first : undefined;
  }

  private member(node: Node, index: number): Node {
    return this.items(node)[index];
  }

  private items(node: Node): readonly DumpNode[] {
    const resolved = this.resolve(node);
    return typeof resolved === 'object' ? resolved.items : [];
  }

  private resolve(node: Node): Node {
    return typeof node === 'string' ? (this.entries.get(node)?.body ?? node) : node;
  }
}
