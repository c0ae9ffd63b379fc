/** All that the AERA Visualizer needs to open a recorded run. Its objects are not in the recording, so it is replayed. */
import { basename, dirname, relative } from 'pathe';
import { BUNDLED_CLASSES, BUNDLED_EJECTOR, BUNDLED_PREFIX } from '../../engine/language/library.ts';
import { isWorldFile } from '../../engine/language/file-kinds.ts';
import { programOf, type Recording } from '../../engine/run/recording/recording.ts';
import { Replay } from '../../engine/run/recording/replay.ts';
import { RuntimeOut } from '../../engine/run/visualizer/runtime-out.ts';
import { ALL_LEVELS, DUMP_NAME, RUNTIME_OUT_NAME, settingsXml } from '../../engine/run/visualizer/settings-xml.ts';
import { printTimestamp } from '../../engine/terms/time.ts';
import { compileRecorded, resolverOf, type RecordedSources } from './sources.ts';

/** Pieces of text, and between them how far the whole export is, from 0 to 1. */
export type Content = Iterable<string | number>;

const LOAD = /^([ \t]*!load[ \t]+)([^;\r\n]*[^;\s])/gm;
const LAST_LINE = /^> (\d+) objects/;
/** The Visualizer counts them in 16 bits. */
const MOST_ENTRIES = 2 ** 16 - 1;
/** The dump takes the rest of the time. */
const SHARE_OF_REPLAY = 0.6;

/** By their paths within the folder. They must be written in this order. */
export function visualizerFiles(
  recording: Recording,
  sources: RecordedSources,
  warn: (text: string) => void,
): Map<string, Content> {
  const { settings } = recording;
  const program = programOf(recording);
  const lines: string[] = [];
  const trace = new RuntimeOut(program, ALL_LEVELS, (text) => lines.push(text));
  const replay = new Replay(recording, undefined, (own) => trace.listening({ ...own, keepInvalidatedObjects: true }));
  const copies = new SourceCopies(sources);
  const { seed, classes } = sources.snapshot;
  const xml = settingsXml(settings, copies.placeOf(classes ?? BUNDLED_CLASSES), copies.placeOf(seed));
  return new Map<string, Content>([
    [RUNTIME_OUT_NAME, replayed(replay, lines, recording.endUs)],
    [DUMP_NAME, dumped(replay, trace, warn)],
    ...copies.files(),
    ['settings.xml', [xml]],
  ]);
}

/** A job at a time, so that a run that was stopped goes no further than it did. */
function* replayed(replay: Replay, lines: string[], endUs: number): Content {
  for (let isOver = false; !isOver;) {
    isOver = replay.advance(1) !== 'running';
    yield* lines.splice(0);
    yield (SHARE_OF_REPLAY * replay.nowUs) / Math.max(1, endUs);
  }
  if (replay.result.difference) throw new Error(`its replay differs from it at ${printTimestamp(replay.nowUs)}`);
}

function* dumped({ run }: Replay, { details }: RuntimeOut, warn: (text: string) => void): Content {
  const total = run.agent.executive.objects.history?.length ?? 1;
  let numbered = 0;
  for (const entry of run.dump({ details })) {
    const count = Number(LAST_LINE.exec(entry)?.[1]);
    if (count > MOST_ENTRIES) {
      const [has, most] = [count, MOST_ENTRIES].map((each) => each.toLocaleString('en'));
      warn(`The dump has ${has} entries, and the Visualizer reads at most ${most}. Export a shorter run.`);
    }
    yield entry;
    if (!entry.startsWith('(')) yield SHARE_OF_REPLAY + ((1 - SHARE_OF_REPLAY) * numbered++) / total;
  }
}

/** The sources in one folder, bundled ones too, with each `!load` leading to the copy of what it led to. */
class SourceCopies {
  private readonly texts: ReadonlyMap<string, string>;
  private readonly places = new Map<string, string>();

  constructor(private readonly sources: RecordedSources) {
    this.texts = new Map(compileRecorded(sources).trees.map(({ file, text }) => [file, text]));
    const uses = new Map<string, number>();
    for (const file of this.texts.keys()) {
      const name = basename(file.replace(BUNDLED_PREFIX, ''));
      const use = (uses.get(name.toLowerCase()) ?? 0) + 1;
      uses.set(name.toLowerCase(), use);
      this.places.set(file, use === 1 ? `sources/${name}` : `sources/${use}/${name}`);
    }
  }

  placeOf(file: string): string {
    return this.places.get(file) ?? file;
  }

  *files(): Iterable<[string, Content]> {
    const { seed, load } = this.sources.snapshot;
    // The Visualizer compiles these, and can read no world. It needs the program that a world brings.
    const ejector = this.texts.has(BUNDLED_EJECTOR) ? [BUNDLED_EJECTOR] : [];
    const afterSeed = [...load.filter((file) => !isWorldFile(file)), ...ejector];
    const resolve = resolverOf(this.sources);
    for (const [file, text] of this.texts) {
      const pathTo = (other: string): string => relative(dirname(this.placeOf(file)), this.placeOf(other));
      const relinked = text.replace(LOAD, (whole, directive: string, written: string) => {
        const path = written.replaceAll('\\', '/');
        const loaded = [resolve(file, path), BUNDLED_PREFIX + basename(path)].find((each) => this.texts.has(each));
        if (isWorldFile(path)) return `; ${whole}`;
        return loaded === undefined ? whole : directive + pathTo(loaded);
      });
      const later = file === seed ? afterSeed.map((other) => `\n!load ${pathTo(other)}\n`) : [];
      yield [this.placeOf(file), [relinked, ...later]];
    }
  }
}
