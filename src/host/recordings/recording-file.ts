/** Reads a file into a `Recording`, a little at a time, and goes on when the file grows. */
import { formatDiagnostic } from '../../engine/language/diagnostic.ts';
import { Recording } from '../../engine/run/recording/recording.ts';
import { SETTINGS_SCHEMA } from '../../engine/settings/setting-rules.ts';
import { DEFAULT_SETTINGS } from '../../engine/settings/settings.ts';
import type { IndexClass } from '../../engine/trace/store.ts';
import type { Ending, OpenRecording } from '../../protocol/recordings.ts';
import { Damage, HEADER_BYTES, reading, type About, type Block, type BlockFile, type Blocks } from './format.ts';
import { mayStillGrow } from './liveness.ts';
import { compileRecorded, type RecordedSources } from './sources.ts';

/** The file has lost its oldest events, or been written anew, since it was read. */
export class Replaced extends Error {
  constructor() {
    super('it was rewritten while it was being read');
  }
}

/** A replay runs with these settings, so they must keep the rules. */
function aboutIn(file: BlockFile, block: Block): About {
  const about = file.content<'about'>(block);
  if (!SETTINGS_SCHEMA.safeParse({ ...DEFAULT_SETTINGS, ...about?.settings }).success) throw new Damage(block.start);
  return about;
}

export class RecordingFile {
  /** Absent until the sources have been read. It is another once the file has been replaced. */
  recording: Recording | undefined;
  sources: RecordedSources | undefined;
  private about: About | null = null;
  private ending: Ending | null = null;
  private warning: string | null = null;
  private stamp: number | undefined;
  private offset = HEADER_BYTES;
  private revision = 0;
  private hasKeyframe = false;
  private isDamaged = false;

  constructor(
    readonly path: string,
    private readonly indexes: readonly IndexClass[] = [],
  ) {}

  /**
   * Reads on for about `budgetMs`.
   * @throws the reason, if the file cannot be read at all
   */
  read(budgetMs: number = Infinity): Omit<OpenRecording, 'handle'> {
    // Asked first: what a writer leaves between this and its death is then still read.
    const mayGrow = this.ending === null && reading(this.path, (file) => mayStillGrow(file, this.path));
    return reading(this.path, (file) => {
      if (file.stamp !== this.stamp) this.startOver(file.stamp);
      const isAllRead = this.isDamaged || this.readBlocks(file, performance.now() + budgetMs);
      const { path, about, ending, warning, revision, recording } = this;
      return {
        path,
        about,
        ending,
        warning,
        revision,
        bytes: file.size,
        progress: isAllRead ? 1 : this.offset / file.size,
        isLive: mayGrow && ending === null && !this.isDamaged,
        isReady: recording !== undefined,
        startUs: recording?.startUs ?? 0,
        endUs: recording?.endUs ?? 0,
        firstSeq: recording?.store.firstSeq ?? 0,
        endSeq: recording?.store.endSeq ?? 0,
      };
    });
  }

  private startOver(stamp: number | undefined): void {
    this.stamp = stamp;
    this.offset = HEADER_BYTES;
    this.recording = this.sources = undefined;
    this.about = this.ending = this.warning = null;
    this.hasKeyframe = this.isDamaged = false;
    this.revision++;
  }

  /** @returns whether there is no more to read */
  private readBlocks(file: BlockFile, untilMs: number): boolean {
    try {
      for (let block = file.blockAt(this.offset); block; block = file.blockAt(this.offset)) {
        this.take(file, block);
        this.offset = block.end;
        this.revision++;
        if (performance.now() > untilMs) return this.offset === file.size;
      }
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      this.isDamaged = true;
      this.warning = `Only a part can be read: ${error.message}.`;
    }
    return true;
  }

  private take(file: BlockFile, block: Block): void {
    const { recording } = this;
    if (block.type === 'about') this.about = aboutIn(file, block);
    else if (block.type === 'sources') this.begin(file.content<'sources'>(block));
    else if (block.type === 'end') this.ending = file.content<'end'>(block);
    if (recording === undefined) return;
    const { store, memory, names } = recording;
    if (block.type === 'events') store.append(file.content<'events'>(block), this.loader<'events'>(block));
    else if (block.type === 'memory') memory.append(this.loader<'memory'>(block));
    else if (block.type === 'inputs') recording.addInputs(this.loader<'inputs'>(block), file.content<'inputs'>(block));
    else if (block.type === 'names') for (const name of file.content<'names'>(block)) names.add(name);
    else if (block.type === 'keyframe') {
      if (!this.hasKeyframe) recording.startUs = block.atUs;
      this.hasKeyframe = true;
      memory.append(this.loader<'keyframe'>(block), block.atUs);
    }
    recording.endUs = Math.max(recording.endUs, block.atUs);
    recording.ending = this.ending;
  }

  private begin(sources: RecordedSources): void {
    const { program, diagnostics } = compileRecorded(sources);
    const error = diagnostics.find(({ severity }) => severity === 'error');
    if (error)
      this.warning = `This version cannot compile its sources, so names are missing. ${formatDiagnostic(error)}`;
    this.sources = sources;
    this.recording = new Recording(program, { ...DEFAULT_SETTINGS, ...this.about?.settings });
    for (const index of this.indexes) this.recording.store.index(index);
  }

  private loader<Type extends keyof Blocks>(block: Block): () => Blocks[Type] {
    const { path, stamp } = this;
    return () =>
      reading(path, (file) => {
        if (file.stamp !== stamp) throw new Replaced();
        return file.content<Type>(block);
      });
  }
}
