/** What each command does. Its title and keys are in the protocol's table, which the desktop's menu shares. */
import { tinykeys } from 'tinykeys';
import type { CommandId } from '../../protocol/commands.ts';
import { COMMAND_IDS, COMMANDS } from '../../protocol/commands.ts';
import { clearConsole } from '../console/console-log.ts';
import { DIALOG_ACTIONS } from '../dialogs/actions.tsx';
import { closeFile } from '../dialogs/unsaved.tsx';
import { editorAction, focusEditor, revealNextProblem, toggleHints, toggleWrap } from '../editor/editor.ts';
import { EDITOR_ACTIONS } from '../editor/language/actions.ts';
import type { TextModel } from '../editor/monaco.ts';
import { GRAPH_ACTIONS } from '../graph/actions.ts';
import { HELP_ACTIONS } from '../help/actions.ts';
import { isTypedIn } from '../inspector/drafts.ts';
import { RUN_ACTIONS } from '../run/actions.ts';
import { startRun } from '../run/run.ts';
import { saveLearned } from '../run/save-learned.ts';
import { startSearch } from '../search/search.ts';
import { choosePreset, focusPanel, resetLayout, toggleMaximized } from '../shell/layout.ts';
import { toggleTheme } from '../shell/theme.ts';
import { startTests, stopTests } from '../tests/tests.ts';
import { activateNeighbour, save } from '../workspace/documents.ts';
import { closeProject } from '../workspace/project.ts';
import { activeDocument, useWorkspace } from '../workspace/workspace.ts';
import { TIMELINE_ACTIONS } from '../timeline/actions.ts';
import { EXPLAIN_ACTIONS } from '../explain/actions.ts';
import { AGENT_ACTIONS } from '../drives/actions.ts';
import { LEARNED_ACTIONS } from '../learned/actions.ts';
import { RECORDING_ACTIONS } from '../recording/actions.ts';
import { AUTHORING_ACTIONS } from '../inspector/actions.ts';
import { PROFILER_ACTIONS } from '../profiler/actions.ts';
import { MONITORING_ACTIONS } from '../monitoring/actions.ts';
import { WORLD_ACTIONS } from '../world/actions.ts';
import { COMPARISON_ACTIONS } from '../comparison/actions.ts';

const ACTIONS: Readonly<Record<CommandId, () => unknown>> = {
  ...DIALOG_ACTIONS,
  save: () => withActive(save),
  saveAll: () => Promise.all(useWorkspace.getState().documents.map(({ model }) => save(model))),
  closeFile: () => withActive(closeFile),
  welcome: closeProject,
  undo: () => (isAmongNodes() ? execute('undoLatest') : editorAction('undo', 'undo')),
  redo: () => (isAmongNodes() ? execute('redoLatest') : editorAction('redo', 'redo')),
  selectAll: () => editorAction('editor.action.selectAll', 'selectAll'),
  find: () => editorAction('actions.find'),
  search: startSearch,
  complete: () => editorAction('editor.action.triggerSuggest'),
  quickFix: () => editorAction('editor.action.quickFix'),
  formatDocument: () => editorAction('editor.action.formatDocument'),
  renameSymbol: () => editorAction('editor.action.rename'),
  ...EDITOR_ACTIONS,
  nextProblem: revealNextProblem,
  showFiles: () => focusPanel('files'),
  showEditor: focusEditor,
  showOutline: () => focusPanel('outline'),
  showGraph: () => focusPanel('graph'),
  showProblems: () => focusPanel('problems'),
  showConsole: () => focusPanel('console'),
  showSettings: () => focusPanel('settings'),
  showTests: () => focusPanel('tests'),
  showBreakpoints: () => focusPanel('breakpoints'),
  nextFile: () => activateNeighbour(1),
  previousFile: () => activateNeighbour(-1),
  toggleWrap,
  toggleHints,
  maximize: () => toggleMaximized(),
  authorLayout: () => choosePreset('author'),
  runLayout: () => choosePreset('run'),
  profileLayout: () => choosePreset('profile'),
  resetLayout,
  toggleTheme,
  ...RUN_ACTIONS,
  runAlone: () => startRun(activeDocument()?.path),
  runTests: startTests,
  stopTests,
  saveLearned,
  ...GRAPH_ACTIONS,
  ...COMPARISON_ACTIONS,
  ...MONITORING_ACTIONS,
  ...PROFILER_ACTIONS,
  ...AUTHORING_ACTIONS,
  ...RECORDING_ACTIONS,
  ...LEARNED_ACTIONS,
  ...AGENT_ACTIONS,
  ...EXPLAIN_ACTIONS,
  ...TIMELINE_ACTIONS,
  ...WORLD_ACTIONS,
  clearConsole,
  ...HELP_ACTIONS,
};

const WITHOUT_PROJECT: readonly CommandId[] = [
  'newProject',
  'openFolder',
  'openRecent',
  'palette',
  'toggleTheme',
  'undo',
  'redo',
  'selectAll',
];

function withActive(action: (model: TextModel) => unknown): unknown {
  const { active } = useWorkspace.getState();
  return active && action(active);
}

/** An edit made there may be in any file. A field in which something has been typed undoes that itself. */
function isAmongNodes(): boolean {
  const focused = document.activeElement;
  return Boolean(focused?.closest('.graph, .inspector')) && !isTypedIn(focused);
}

export function isAvailable(command: CommandId): boolean {
  return useWorkspace.getState().folder !== null || WITHOUT_PROJECT.includes(command) || command in HELP_ACTIONS;
}

export function execute(command: CommandId): void {
  if (isAvailable(command)) ACTIONS[command]();
}

/** On a Mac, Alt turns a letter into another character, so such a shortcut goes by the key's place. */
function bindingOf(keys: string): string {
  return keys.replace('Mod', '$mod').replace(/(?<=Alt\+)[A-Z]$/, 'Key$&');
}

export function listenForShortcuts(): void {
  const bindings = COMMAND_IDS.filter((command) => !COMMANDS[command].native).flatMap((command) => {
    const handle = (event: KeyboardEvent): void => {
      if (!isAvailable(command)) return;
      event.preventDefault();
      event.stopPropagation();
      execute(command);
    };
    return (COMMANDS[command].keys ?? []).map((keys) => [bindingOf(keys), handle]);
  });
  // In the capture phase, before the editor takes a key for itself.
  tinykeys(window, Object.fromEntries(bindings), { capture: true });
}
