/** Reads decompiled_objects.txt. It shares no code with the compiler, so that a fault there cannot hide itself. */

export type DumpNode = string | DumpList;

export interface DumpList {
  readonly isSet: boolean;
  readonly items: DumpNode[];
  /** Of a block set: how deep its members are. Infinity until the first has been seen. */
  indent?: number;
}

export interface DumpEntry {
  readonly body: DumpNode | undefined;
  /** Only injected objects carry a number. */
  readonly injected: boolean;
}

const ENTRY_START = /^(\d+)?(?:\(\d+\))? ?([\w.|]+):(?=\()/gm;
const TOKEN = /"[^"\n]*"|\|\[\]|\[\](?= *\r?\n +\S)|(?:\r?\n)+ *|[\w.]+:(?=\()|[()[\]]|[^\s()[\]]+/g;

/** The objects, by label. */
export function parseDump(dump: string): Map<string, DumpEntry> {
  const starts = [...dump.matchAll(ENTRY_START)];
  return new Map(
    starts.map(({ 0: head, 1: number, 2: label = '', index }, i) => {
      const body = parseExpression(dump.slice(index + head.length, starts[i + 1]?.index));
      return [label, { body, injected: number !== undefined }];
    }),
  );
}

/** Reads one expression. `[]` at the end of a line opens a set that holds the deeper lines after it. */
function parseExpression(text: string): DumpNode | undefined {
  const root: DumpList = { isSet: false, items: [] };
  const open: DumpList[] = [];
  const top = () => open.at(-1) ?? root;
  const enter = (list: DumpList) => {
    top().items.push(list);
    open.push(list);
  };
  for (const [token] of text.matchAll(TOKEN)) {
    if (/^\r?\n/.test(token)) {
      const indent = token.length - token.lastIndexOf('\n') - 1;
      if (top().indent === Infinity) top().indent = indent;
      while ((top().indent ?? 0) > indent) open.pop();
    } else if (token === '[]') enter({ isSet: true, items: [], indent: Infinity });
    else if (token === '|[]') top().items.push({ isSet: true, items: [] });
    else if (token === '(' || token === '[') enter({ isSet: token === '[', items: [] });
    else if (token === ')' || token === ']') {
      while (top().indent !== undefined) open.pop();
      open.pop();
      if (open.length === 0) break;
    } else top().items.push(token);
  }
  return root.items[0];
}
