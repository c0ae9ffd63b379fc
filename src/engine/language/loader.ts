/** The compiler's only way to reach files. Decoding bytes into text is the host's job. */
export interface Loader {
  /**
   * The name of the file that `path` means when it is written in the file `from`. The path has forward slashes. Every
   * path to one file must give one name, since that is how a file comes to load only once.
   */
  resolve(from: string, path: string): string;
  /** The text of a file, or `undefined` if there is no such file. May throw an Error whose message is the reason. */
  read(file: string): string | undefined;
  /** Told before each definition how many of that pass are done. It may throw, to give up before memory runs out. */
  readonly watchMemory?: (definitions: number) => void;
}

/** Serves texts by their slash-separated names, as for unsaved editors and tests. */
export function memoryLoader(texts: Readonly<Record<string, string>>): Loader {
  return {
    resolve(from, path) {
      const steps = path.startsWith('/') ? [] : from.split('/').slice(0, -1);
      for (const step of path.split('/')) {
        if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
        else if (step !== '.') steps.push(step);
      }
      return steps.join('/');
    },
    read: (file) => (Object.hasOwn(texts, file) ? texts[file] : undefined),
  };
}
