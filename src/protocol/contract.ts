/**
 * What the window and the host may ask of each other. Everything travels as JSON, so absence is `null`.
 * Paths are absolute, with forward slashes on every system.
 */
import type { Diagnostic } from '../engine/language/diagnostic.ts';
import type { Settings } from '../engine/settings/settings.ts';
import type { Change, ChangeResult } from '../engine/trace/change.ts';
import type { CommandId } from './commands.ts';
import type { ComparisonApi, OutcomeListener } from './comparison.ts';
import type { ConnectionsApi } from './connections.ts';
import type { Encoding, TextFormat } from './encodings.ts';
import type { RecordingsApi } from './recordings.ts';
import type { Move } from './references.ts';
import type { RunBatch, RunEnd, RunOrder, RunRequest, TestEnd, TestProgress } from './run.ts';
import type { Template } from './templates.ts';

export const MANIFEST_NAME = 'masterplan.json';

export interface Example {
  readonly folder: string;
  readonly title: string;
  readonly description: string;
}

export interface Environment {
  /** The folder that `masterplan serve` confines the window to. The desktop app has none. */
  readonly served: string | null;
  /** Where new projects and copies of examples go. */
  readonly projectsFolder: string;
  readonly examples: readonly Example[];
  /** What the window stored with `remember`. */
  readonly remembered: Readonly<Record<string, string>>;
}

export interface Entry {
  readonly path: string;
  readonly isFolder: boolean;
}

export interface TextFile {
  /** With its links resolved. */
  readonly path: string;
  readonly text: string;
  /** Changes whenever the bytes do. */
  readonly version: string;
  readonly format: TextFormat;
}

/** Unsaved text. `version` is that of the file it was an edit of, or null if that file is gone. */
export interface Draft {
  readonly path: string;
  readonly text: string;
  readonly version: string | null;
  /** That of the file on disk, if absent. */
  readonly format?: TextFormat;
}

export interface OpenedFolder {
  /** With its links resolved. */
  readonly folder: string;
  /** The name under which this window's drafts are kept apart from those of others. */
  readonly keeper: string;
  /** What windows that are gone have left unsaved. */
  readonly drafts: readonly Draft[];
}

/** A file or folder in a project's trash, and the path that it had. */
export interface Deleted {
  readonly id: string;
  readonly path: string;
  readonly deletedAtMs: number;
}

export interface Masterplan {
  readonly title: string;
  readonly seed: string;
  /** The bundled classes file if null. */
  readonly classes: string | null;
  /** Compiled after the seed. */
  readonly load: readonly string[];
  readonly settings: Settings;
  /** Whether lint also marks what OpenAERA would not compile. */
  readonly openaera?: boolean;
}

/** A seed or settings file and what it describes. With errors in the settings there is no Masterplan. */
export interface ResolvedTarget {
  readonly path: string;
  readonly masterplan: Masterplan | null;
  readonly diagnostics: readonly Diagnostic[];
}

/** A folder that the desktop was asked to open, and the file in it if one was named. */
export interface Opening {
  readonly folder: string;
  readonly file: string | null;
}

export interface HostApi extends RecordingsApi, ComparisonApi, ConnectionsApi {
  environment(): Promise<Environment>;
  remember(key: string, value: string): Promise<void>;
  /** The desktop's own dialog. Null if it is cancelled. */
  chooseFolder(): Promise<string | null>;
  /** Makes `folder` the project. */
  openFolder(folder: string): Promise<OpenedFolder>;
  /** Leaves the unsaved text to the next window that opens the folder. */
  closeFolder(): Promise<void>;
  /** Goes on with the same drafts: on a new connection, or in the copy of an example. */
  resumeFolder(folder: string, keeper: string): Promise<void>;
  /** Gives the folder of the copy. */
  copyExample(folder: string): Promise<string>;
  /** Writes a starting Masterplan, and overwrites nothing. */
  createProject(folder: string, template: Template): Promise<void>;
  listFolder(folder: string): Promise<readonly Entry[]>;
  /** The Replicode and settings files anywhere under `folder`, nearest first. */
  findFiles(folder: string): Promise<readonly string[]>;
  /** Null if there is no such file. */
  readFile(path: string): Promise<TextFile | null>;
  /** Reads the file in `encoding`, from now on. Refuses if saving it so would change any of its bytes. */
  reopenFile(path: string, encoding: Encoding): Promise<TextFile>;
  createFile(path: string): Promise<void>;
  createFolder(path: string): Promise<void>;
  /** Replaces nothing. Gives both paths with the links above them resolved. */
  move(move: Move): Promise<Move>;
  /** Puts a file or folder in the trash of `project`. */
  delete(project: string, path: string): Promise<Deleted>;
  listDeleted(project: string): Promise<readonly Deleted[]>;
  restore(project: string, id: string): Promise<void>;
  /** Gives the new version, or null without writing if the file on disk is no longer at `draft.version`. */
  saveFile(draft: Draft): Promise<string | null>;
  keepDraft(draft: Draft): Promise<void>;
  dropDraft(path: string): Promise<void>;
  /** The settings files and seeds under `folder` that `file` may be part of, likeliest first. */
  findTargets(folder: string, file: string): Promise<readonly string[]>;
  /** `text` stands in for that of a settings file on disk. */
  resolveTarget(path: string, text?: string): Promise<ResolvedTarget>;
  /** Runs in a process of its own, reporting through `WindowApi.runProgress`, and answers when that process is gone. */
  run(request: RunRequest): Promise<RunEnd>;
  /** Does nothing if there is no run. The batches tell what came of it. */
  steer(order: RunOrder): Promise<void>;
  change(change: Change): Promise<ChangeResult>;
  stop(): Promise<void>;
  /** Checks the expectations in another process, reporting through `WindowApi.testProgress`. */
  test(request: RunRequest): Promise<TestEnd>;
  stopTests(): Promise<void>;
}

export interface WindowApi {
  /** The run that was just asked for is recorded there. */
  recordingStarted(path: string): void;
  /** The run sends no further batch until this one is answered. */
  runProgress(batch: RunBatch): void;
  testProgress(progress: TestProgress): void;
  readonly runCompared: OutcomeListener;
  /** A file or folder was added, changed or removed, in a folder that the window has looked into. */
  pathChanged(path: string): void;
  /** A choice from the desktop's menu. */
  execute(command: CommandId): void;
  /** May come as soon as the page has connected. */
  open(opening: Opening): void;
  /** Hands all unsaved text to the host. False if some could not be kept. */
  keepEdits(): Promise<boolean>;
}

/** The page posts this to itself to ask the preload script for a port to the host, which answers with `PORT_GRANTED`. */
export const PORT_REQUESTED = 'masterplan:port-requested';
export const PORT_GRANTED = 'masterplan:port-granted';

/** Where the served window finds the host's socket, relative to its own address. */
export const SOCKET_PATH = 'host';
