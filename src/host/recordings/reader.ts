/**
 * The whole of a reader process: it holds the open recordings and answers queries.
 *
 * Invariant: opening and long queries work in short slices, so a quick query never waits long behind them.
 */
import { constants } from 'node:fs';
import { copyFile, mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { loadParts } from '../../engine/run/parts.ts';
import { answer, INDEXES } from '../../engine/run/recording/queries.ts';
import type { Recording } from '../../engine/run/recording/recording.ts';
import type { Sliced } from '../../engine/run/sliced.ts';
import { TOOL_LIMITS } from '../../engine/settings/tool-limits.ts';
import type {
  Exported,
  ExportRequest,
  OpenRecording,
  QueryRequest,
  ReaderApi,
  RecordingInfo,
} from '../../protocol/recordings.ts';
import { exportFiles } from './export-files.ts';
import { RecordingFile, Replaced } from './recording-file.ts';
import { infoIfReadable, infoOf, isWrittenByAnother, markOpen, prune, recordingsIn, remove, seal } from './shelf.ts';

type Ticketed = Pick<QueryRequest, 'handle' | 'ticket'>;

const SLICE_MS = 20;
/** Of slices for one call, so that reading does not wait on a busy window after each. */
const READING_MS = 200;
const MOST_OPEN = TOOL_LIMITS.openRecordings;
const LOOKS_AT_WRITER = 100;

export class Reader implements ReaderApi {
  private readonly open = new Map<number, { readonly file: RecordingFile; readonly release: () => void }>();
  /** How far each query is that is under way, by its ticket. */
  private readonly tickets = new Map<number, number>();
  private handles = 0;

  async listRecordings(folder: string): Promise<RecordingInfo[]> {
    const infos: RecordingInfo[] = [];
    for (const path of recordingsIn(folder)) {
      const info = infoIfReadable(path);
      if (info) infos.push(info);
      await setImmediate();
    }
    return infos;
  }

  async openRecording(path: string): Promise<OpenRecording> {
    if (this.open.size >= MOST_OPEN) throw new Error(`${MOST_OPEN} recordings are open already`);
    const file = new RecordingFile(path, INDEXES);
    const state = file.read(SLICE_MS);
    // A handle from a reader that has died must not fit another recording here.
    const handle = process.pid * 2 ** 24 + this.handles++;
    this.open.set(handle, { file, release: markOpen(path) });
    return { ...state, handle };
  }

  async readRecording(handle: number): Promise<OpenRecording> {
    const file = this.file(handle);
    for (const untilMs = performance.now() + READING_MS; ; await setImmediate()) {
      const state = file.read(SLICE_MS);
      if (state.progress === 1 || performance.now() >= untilMs || !this.open.has(handle)) return { ...state, handle };
    }
  }

  async closeRecording(handle: number): Promise<void> {
    this.open.get(handle)?.release();
    this.open.delete(handle);
  }

  async recordedSources(handle: number): ReturnType<ReaderApi['recordedSources']> {
    const { sources } = this.file(handle);
    if (sources === undefined) throw new Error('its run has not started');
    return sources.snapshot;
  }

  queryRecording(request: QueryRequest): Promise<unknown> {
    const { handle, query, given } = request;
    return this.perform(request, () => {
      const rest = given.map((each) => (isHandle(each) ? this.recording(each.recording) : each));
      return answer(this.recording(handle), query, rest);
    });
  }

  async exportRecording(request: ExportRequest): Promise<Exported> {
    return this.perform(request, () => exportFiles(this.file(request.handle), request.format, request.to));
  }

  async queryProgress(ticket: number): Promise<number | null> {
    return this.tickets.get(ticket) ?? null;
  }

  async cancelQuery(ticket: number): Promise<void> {
    this.tickets.delete(ticket);
  }

  async saveRecording(path: string, to: string): Promise<void> {
    const { isLive } = infoOf(path);
    await mkdir(dirname(to), { recursive: true });
    await copyFile(path, to, constants.COPYFILE_EXCL);
    if (isLive) seal(to, { status: 'stopped', reason: 'It was saved while it ran.' });
  }

  async deleteRecording(path: string): Promise<void> {
    remove(path);
  }

  async sealRecording(...[path, ending]: Parameters<ReaderApi['sealRecording']>): Promise<void> {
    // A process that has been told to end may yet write a block. One that lingers is left the last word.
    for (let tries = 0; isWrittenByAnother(path); tries++) {
      if (tries === LOOKS_AT_WRITER) return;
      await setTimeout(SLICE_MS);
    }
    seal(path, ending);
  }

  async pruneRecordings(folder: string, budgetBytes: number, mostFiles: number): Promise<void> {
    prune(folder, budgetBytes, mostFiles);
  }

  /** Starts anew if a live recording loses its oldest events meanwhile. */
  private async perform<Result>(request: Ticketed, start: () => Sliced<Result>): Promise<Result> {
    this.tickets.set(request.ticket, 0);
    try {
      // A query may run the recording again.
      const { recording } = this.file(request.handle);
      if (recording?.program) await loadParts(recording.program, recording.settings);
      return await this.work(request, start());
    } catch (error) {
      if (!(error instanceof Replaced)) throw error;
      for (const { file } of this.open.values()) while (file.read(SLICE_MS).progress < 1) await this.pause(request);
      return await this.work(request, start());
    } finally {
      this.tickets.delete(request.ticket);
    }
  }

  private async work<Result>(request: Ticketed, slices: Sliced<Result>): Promise<Result> {
    try {
      for (let dueMs = performance.now() + SLICE_MS; ;) {
        const slice = slices.next();
        if (slice.done) return slice.value;
        if (performance.now() < dueMs) continue;
        this.tickets.set(request.ticket, Math.min(1, slice.value));
        await this.pause(request);
        dueMs = performance.now() + SLICE_MS;
      }
    } finally {
      // Work that is cancelled gets to clear up.
      (slices as Sliced<unknown>).return(undefined);
    }
  }

  private async pause({ ticket, handle }: Ticketed): Promise<void> {
    await setImmediate();
    if (!this.tickets.has(ticket) || !this.open.has(handle)) throw new Error('it was cancelled');
  }

  private file(handle: number): RecordingFile {
    const file = this.open.get(handle)?.file;
    if (file === undefined) throw new Error('the recording is not open');
    return file;
  }

  private recording(handle: number): Recording {
    const { recording } = this.file(handle);
    if (recording === undefined) throw new Error('its run has not started');
    return recording;
  }
}

function isHandle(given: unknown): given is { recording: number } {
  return typeof given === 'object' && given !== null && 'recording' in given && typeof given.recording === 'number';
}
