/** The words of Replicode that has no tree yet. */

const TOKEN = /;.*|"[^"\r\n]*"|[^\s()[\]{}:;"]+:?/g;

/** Replaces each word outside comments and strings. `isDeclared` says that a colon follows it. */
export function mapWords(text: string, change: (word: string, isDeclared: boolean) => string): string {
  return text.replace(TOKEN, (token) => {
    if (/^[;"]/.test(token)) return token;
    return token.endsWith(':') ? `${change(token.slice(0, -1), true)}:` : change(token, false);
  });
}

/** In order, and each once. With `declared`, only those that have a colon, or only those that have none. */
export function wordsIn(text: string, declared?: boolean): string[] {
  const words = new Set<string>();
  mapWords(text, (word, isDeclared) => {
    if (isDeclared === (declared ?? isDeclared)) words.add(word);
    return word;
  });
  return [...words];
}

export function commentsIn(text: string): string[] {
  return (text.match(TOKEN) ?? []).filter((token) => token.startsWith(';'));
}

/** The first of `stem`, `stem2`, `stem3`… that is free. A stem that ends in a number counts on from it. */
export function freeName(stem: string, isTaken: (name: string) => boolean): string {
  const [, letters = stem, digits] = /^(.*?)(\d+)$/.exec(stem) ?? [];
  let name = stem;
  for (let count = Number(digits ?? 1) + 1; isTaken(name); count++) name = `${letters}${count}`;
  return name;
}

/** Hands out the variables of one definition: each once, and none that a label or macro would hide. */
export class VariableNames {
  private readonly used: Set<string>;

  constructor(
    private readonly scope: { isTaken(name: string): boolean },
    used: Iterable<string> = [],
  ) {
    this.used = new Set(used);
  }

  take(stem: string): string {
    const name = freeName(stem, (each) => this.used.has(each) || this.scope.isTaken(each));
    this.used.add(name);
    return name;
  }
}
