/**
 * Keeps the problems and the graph in step with the text.
 *
 * There is one current Masterplan. It stays current while the active file is one that it reads, so a file that is only
 * ever loaded is checked, and run, as part of its seed.
 */
import { debounce } from 'es-toolkit';
import { create } from 'zustand';
import { PAUSE_IN_TYPING_MS } from '../../engine/analysis/editor/pause.ts';
import { keepLastGood } from '../../engine/analysis/graph/build.ts';
import type { Graph } from '../../engine/analysis/graph/graph.ts';
import { withFindings } from '../../engine/analysis/graph/places.ts';
import { isWorldFile } from '../../engine/language/file-kinds.ts';
import { isExport } from '../../engine/run/export-destination.ts';
import type { ResolvedTarget } from '../../protocol/contract.ts';
import { host, useConnection } from '../connection/host.ts';
import { followPins, pinsChanged } from '../graph/pins.ts';
import { attempt } from '../shell/notices.ts';
import { resolveAsEdited } from '../workspace/target.ts';
import { activeDocument, currentPath, documentAt, isBundled, useWorkspace } from '../workspace/workspace.ts';
import type { Problem } from './analyse.ts';
import type { Checked } from './check-target.ts';
import { checkTarget, closedSources, prepareCheck } from './check-target.ts';
import { followLearning } from '../learned/follow.ts';
import { useLearned } from './learned.ts';

interface Analysis {
  readonly checked: Checked | null;
  /** With its findings and what was learned. A definition that does not compile is as it last did. */
  readonly graph: Graph | null;
  /** Of the graph, which may be ahead of `checked`. */
  readonly seed: string;
  readonly busy: boolean;
  /** Those of the check that is under way, which are known before its graph is. */
  readonly errors: readonly Problem[] | null;
}

const NO_DIAGNOSTICS: readonly Problem[] = [];

export const useAnalysis = create<Analysis>(() => ({
  checked: null,
  graph: null,
  seed: '',
  busy: false,
  errors: null,
}));

export function diagnosticsOf({ checked, errors }: Analysis): readonly Problem[] {
  return errors ?? checked?.diagnostics ?? NO_DIAGNOSTICS;
}

let isOutdated = false;
/** Whether the disk has changed since the host last said what the current target describes. */
let hasDiskChanged = false;
let lastSettingsText: string | undefined;
let lastCheck: Promise<unknown> = Promise.resolve();
const checkSoon = debounce(() => void check(), PAUSE_IN_TYPING_MS);
const lintSoon = debounce(() => {
  for (const stage of ['graph', 'lint'] as const) prepareCheck(useAnalysis.getState().checked, stage);
}, PAUSE_IN_TYPING_MS / 2);

export function followEdits(): void {
  followLearning();
  followPins();
  useLearned.subscribe(({ text }, previous) => {
    if (text === previous.text) return;
    // Not after a pause, since a run may go on learning without one. One check waits at most.
    if (!isOutdated) queueMicrotask(() => void check());
    isOutdated = true;
  });
  useWorkspace.subscribe((state, previous) => {
    if (state.folder !== previous.folder) {
      // The graph stays when the open files do, as when an example is copied.
      useAnalysis.setState(state.documents.length > 0 ? { checked: null } : { checked: null, graph: null });
      sourcesUnknown();
    } else if (state.edits !== previous.edits) edited();
    else if (state.active !== previous.active) void check();
  });
}

export function sourceChanged(path: string): void {
  if (pinsChanged(path)) return;
  const wasRead = closedSources.delete(path);
  hasDiskChanged = true;
  if (wasRead || /\.(replicode|world|json|xml)$/i.test(path)) outdate();
}

export function sourcesUnknown(): void {
  closedSources.clear();
  hasDiskChanged = true;
  outdate();
}

/** Completion and the check both need the text compiled, so that starts while the key is still being drawn. */
function edited(): void {
  prepareCheck(useAnalysis.getState().checked, 'compile');
  lintSoon();
  outdate();
}

function outdate(): void {
  isOutdated = true;
  checkSoon();
}

/** Gives the findings for the text as it now stands. With `seed`, that file becomes the current Masterplan. */
export function check(seed?: string): Promise<Checked | undefined> {
  const result = lastCheck.then(() => attempt('Cannot check the Masterplan', update(seed)));
  lastCheck = result;
  return result;
}

/** Waits for the checks that are under way, without starting one. */
export async function checksSettled(): Promise<void> {
  await lastCheck;
}

async function update(seed: string | undefined): Promise<Checked | undefined> {
  const { folder } = useWorkspace.getState();
  const previous = useAnalysis.getState();
  if (folder === null) return undefined;
  useAnalysis.setState({ busy: true });
  try {
    const checked = await (seed === undefined ? checkActiveFile(folder, previous.checked) : checkAt(seed));
    if (folder !== useWorkspace.getState().folder) return undefined;
    if (checked === undefined || checked === previous.checked) return checked;
    const kept = lastGraphOf(checked.target);
    const graph = checked.built === null ? kept : withFindings(keepLastGood(checked.built, kept), checked.diagnostics);
    useAnalysis.setState({ checked, graph, errors: null, ...(checked.snapshot && { seed: checked.snapshot.seed }) });
    return checked;
  } finally {
    useAnalysis.setState({ busy: false, errors: null });
  }
}

async function checkActiveFile(folder: string, previous: Checked | null): Promise<Checked | undefined> {
  const file = activeDocument()?.path;
  const mustRecheck = isOutdated;
  isOutdated = false;
  const last = previous !== null && mustRecheck ? await recheck(previous) : (previous ?? undefined);
  // A world is checked alone only for want of a Masterplan, and one may have named it since.
  const current =
    mustRecheck && file !== undefined && isWorldFile(file) && last?.target.path === file ? undefined : last;
  if (file === undefined || isBundled(file) || (current !== undefined && reads(current, file))) return current;
  if (!useConnection.getState().connected) return current;
  // An export makes no sense as a seed, so one that nothing loads yet leaves the Masterplan as it is.
  const isSeedless = isExport(documentAt(file)?.model.getLineContent(1) ?? '');
  let fallback = current;
  for (const candidate of await host().findTargets(folder, file)) {
    if (isSeedless && candidate === file) continue;
    const checked = await checkAt(candidate);
    // Broken settings cannot say which files they cover, and passing them over would hide their errors.
    if (checked.snapshot === null || reads(checked, file)) return checked;
    fallback ??= checked;
  }
  return fallback;
}

async function checkAt(path: string): Promise<Checked> {
  return checkShowing(await resolveAsEdited(path), []);
}

async function recheck({ target, files }: Checked): Promise<Checked> {
  // An edit of a source cannot change the settings, so typing need not wait for the host.
  const settingsText = target.path === target.masterplan?.seed ? undefined : documentAt(target.path)?.model.getValue();
  const isSettled = !hasDiskChanged && settingsText === lastSettingsText;
  [hasDiskChanged, lastSettingsText] = [false, settingsText];
  const current = isSettled ? target : await resolveAsEdited(target.path).catch(() => target);
  return checkShowing(current, files);
}

/** Shows the graph without waiting for lint, if it is of the current Masterplan or of one that is about to be. */
function checkShowing(target: ResolvedTarget, expected: readonly string[]): Promise<Checked> {
  const { folder } = useWorkspace.getState();
  const isCurrent = (): boolean => useAnalysis.getState().checked?.target.path === target.path;
  const showErrors = (errors: readonly Problem[]): void => {
    if (isCurrent()) useAnalysis.setState({ errors });
  };
  return checkTarget(target, expected, showErrors, ({ built, files }) => {
    if (folder !== useWorkspace.getState().folder) return;
    if (!isCurrent() && !files.includes(activeDocument()?.path ?? '')) return;
    const last = lastGraphOf(target);
    // Each node keeps its findings until lint has caught up.
    const found = new Map(last?.nodes.filter(({ findings }) => findings).map(({ key, findings }) => [key, findings]));
    const { nodes, edges } = keepLastGood(built, last);
    const marked = nodes.map((node) => (found.has(node.key) ? { ...node, findings: found.get(node.key) } : node));
    useAnalysis.setState({ graph: { nodes: marked, edges }, seed: target.masterplan?.seed ?? '' });
  });
}

/** Settings with errors name no seed, and leave the graph as it was. */
function lastGraphOf({ path, masterplan }: ResolvedTarget): Graph | null {
  const { checked, graph, seed } = useAnalysis.getState();
  const isSame = masterplan === null ? checked?.target.path === path : masterplan.seed === currentPath(seed);
  return isSame ? graph : null;
}

function reads({ target, files }: Checked, file: string): boolean {
  return target.path === file || files.includes(file);
}
