/** The host's side of one window's recordings. It checks paths, and leaves all reading to a process of its own. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { attempt } from 'es-toolkit';
import { dirname, join } from 'pathe';
import * as z from 'zod/mini';
import type { Ending, QueryRequest, ReaderApi, RecordingsApi } from '../../protocol/recordings.ts';
import { EXPORT_FORMATS, isRecordingFile, RECORDING_EXTENSION, SHELF_BUDGET } from '../../protocol/recordings.ts';
import { connect } from '../../protocol/rpc.ts';
import { realPath, type Access } from '../files/access.ts';
import { fingerprint } from '../files/text-files.ts';
import type { RunProcess } from '../runs/supervisor.ts';
import { defaultStateFolder } from '../state-paths.ts';
import { Aside, isWhyNot } from './aside.ts';
import { automaticName } from './automatic-names.ts';

const ONE_PATH = z.tuple([z.string()]);
const ONE_NUMBER = z.tuple([z.number()]);

export const RECORDINGS_ARGUMENTS: {
  readonly [Method in keyof RecordingsApi]: z.ZodMiniType<Parameters<RecordingsApi[Method]>>;
} = {
  listRecordings: z.tuple([]),
  openRecording: ONE_PATH,
  readRecording: ONE_NUMBER,
  closeRecording: ONE_NUMBER,
  recordedSources: ONE_NUMBER,
  queryRecording: z.tuple([
    z.object({ handle: z.number(), ticket: z.number(), query: z.string(), given: z.array(z.unknown()) }),
  ]),
  exportRecording: z.tuple([
    z.object({ handle: z.number(), ticket: z.number(), format: z.enum(EXPORT_FORMATS), to: z.string() }),
  ]),
  queryProgress: ONE_NUMBER,
  cancelQuery: ONE_NUMBER,
  saveRecording: z.tuple([z.string(), z.string()]),
  deleteRecording: ONE_PATH,
};

export class Recordings {
  private current: { readonly process: RunProcess; readonly peer: ReaderApi } | undefined;
  private isClosed = false;
  private readonly folder: string;
  /** By ticket. */
  private readonly asides = new Map<number, Aside>();

  constructor(
    private readonly access: Access,
    private readonly startProcess: () => RunProcess,
    stateFolder: string = defaultStateFolder(),
  ) {
    // A served window must not see the sources of runs outside its folder, so each such folder has its own recordings.
    const shelf = access.bound === null ? 'desktop' : `served-${fingerprint(access.bound)}`;
    this.folder = realPath(join(stateFolder, 'recordings', shelf));
  }

  readonly api: RecordingsApi = {
    listRecordings: async () => this.reader.listRecordings(this.folder),
    openRecording: async (path) => this.reader.openRecording(this.forReading(path)),
    readRecording: async (handle) => this.reader.readRecording(handle),
    closeRecording: async (handle) => this.reader.closeRecording(handle),
    recordedSources: async (handle) => this.reader.recordedSources(handle),
    queryRecording: async (request) =>
      isWhyNot(request) ? this.askAside(request) : this.reader.queryRecording(request),
    exportRecording: async (request) =>
      this.reader.exportRecording({ ...request, to: this.access.forWriting(request.to) }),
    queryProgress: async (ticket) => this.asides.get(ticket)?.progress() ?? this.reader.queryProgress(ticket),
    cancelQuery: async (ticket) => this.asides.get(ticket)?.cancel() ?? this.reader.cancelQuery(ticket),
    saveRecording: async (path, to) => {
      if (!isRecordingFile(to)) throw new Error(`its name must end in ${RECORDING_EXTENSION}`);
      return this.reader.saveRecording(this.forReading(path), this.access.forWriting(to));
    },
    deleteRecording: async (path) => {
      if (!this.isOnShelf(path)) throw new Error('it is a saved recording, which is deleted like any other file');
      return this.reader.deleteRecording(realPath(path));
    },
  };

  /** Starts the reader ahead of need. It loads its code at the first call, whichever that is. */
  prepare(): void {
    if (this.current === undefined && !this.isClosed) this.reader.queryProgress(0).catch(() => undefined);
  }

  /** The file for the next run. It can be opened at once. If it cannot be made, the run will say so. */
  next(): string {
    const path = join(this.folder, automaticName());
    attempt(() => {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeFileSync(path, '');
    });
    return path;
  }

  /** Call it once the run's process has been told to end. A recording is whole without this, so a fault here is of no account. */
  async ended(path: string, { status, reason }: Ending): Promise<void> {
    if (this.isClosed) return;
    await this.reader.sealRecording(path, { status, reason }).catch(() => undefined);
    if (this.isClosed) return;
    await this.reader.pruneRecordings(this.folder, SHELF_BUDGET.bytes, SHELF_BUDGET.files).catch(() => undefined);
  }

  close(): void {
    this.isClosed = true;
    for (const aside of this.asides.values()) aside.cancel().catch(() => undefined);
    this.current?.process.kill();
  }

  private async askAside(request: QueryRequest): Promise<unknown> {
    const aside = new Aside(request, this.reader, this.startProcess);
    this.asides.set(request.ticket, aside);
    return aside.answer().finally(() => this.asides.delete(request.ticket));
  }

  /** Started when it is first needed, and again if it has died. */
  private get reader(): ReaderApi {
    if (this.isClosed) throw new Error('the window is closed');
    if (this.current === undefined) {
      const process = this.startProcess();
      this.current = { process, peer: connect<ReaderApi, object>(process, {}) };
      process.onClose(() => (this.current = undefined));
    }
    return this.current.peer;
  }

  private isOnShelf(path: string): boolean {
    return path.endsWith(RECORDING_EXTENSION) && dirname(realPath(path)) === this.folder;
  }

  private forReading(path: string): string {
    return this.isOnShelf(path) ? realPath(path) : this.access.forReading(path);
  }
}
