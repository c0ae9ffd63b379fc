/** Every command of the window. The palette, the shortcuts and the desktop's menu all read this table. */
import type { CommandInfo } from './command-info.ts';
import { GRAPH_COMMANDS } from './graph-commands.ts';
import { HELP_COMMANDS } from './help-commands.ts';
import { TIMELINE_COMMANDS } from './timeline-commands.ts';
import { EXPLAIN_COMMANDS } from './explain-commands.ts';
import { AGENT_COMMANDS } from './agent-commands.ts';
import { LEARNED_COMMANDS } from './learned-commands.ts';
import { RECORDING_COMMANDS } from './recording-commands.ts';
import { AUTHORING_COMMANDS } from './authoring-commands.ts';
import { PROFILER_COMMANDS } from './profiler-commands.ts';
import { MONITORING_COMMANDS } from './monitoring-commands.ts';
import { WORLD_COMMANDS } from './world-commands.ts';
import { COMPARISON_COMMANDS } from './comparison-commands.ts';

const TABLE = {
  newProject: { menu: 'File', title: 'New Project' },
  newFile: { menu: 'File', title: 'New File', keys: ['Alt+N', 'Mod+N'] },
  newFolder: { menu: 'File', title: 'New Folder' },
  openFolder: { menu: 'File', title: 'Open Folder', keys: ['Mod+O'] },
  openRecent: { menu: 'File', title: 'Open Recent Project' },
  goToFile: { menu: 'File', title: 'Go to File', keys: ['Mod+P'] },
  save: { menu: 'File', title: 'Save', keys: ['Mod+S'] },
  saveAll: { menu: 'File', title: 'Save All', keys: ['Mod+Alt+S'] },
  saveWithEncoding: { menu: 'File', title: 'Save with Encoding' },
  reopenWithEncoding: { menu: 'File', title: 'Reopen with Encoding' },
  compare: { menu: 'File', title: 'Compare with the File on Disk' },
  renameFile: { menu: 'File', title: 'Rename File or Folder' },
  deleteFile: { menu: 'File', title: 'Delete File or Folder' },
  restoreFile: { menu: 'File', title: 'Restore Deleted File' },
  closeFile: { menu: 'File', title: 'Close File', keys: ['Alt+W', 'Mod+W'] },
  welcome: { menu: 'File', title: 'Show Welcome Page' },
  undo: { menu: 'Edit', title: 'Undo', keys: ['Mod+Z'], native: true },
  redo: { menu: 'Edit', title: 'Redo', keys: ['Mod+Shift+Z'], native: true },
  selectAll: { menu: 'Edit', title: 'Select All', keys: ['Mod+A'], native: true },
  find: { menu: 'Edit', title: 'Find in File', keys: ['Mod+F'], native: true },
  search: { menu: 'Edit', title: 'Search in Project', keys: ['Mod+Shift+F'] },
  complete: { menu: 'Edit', title: 'Suggest Completions', keys: ['Ctrl+Space'], native: true },
  quickFix: { menu: 'Edit', title: 'Quick Fix', keys: ['Mod+.'], native: true },
  formatDocument: { menu: 'Edit', title: 'Format Document', keys: ['Shift+Alt+F'] },
  deriveGuards: { menu: 'Edit', title: 'Derive the Backward Guards' },
  renameSymbol: { menu: 'Edit', title: 'Rename Symbol', keys: ['F2'], native: true },
  goToDefinition: { menu: 'Edit', title: 'Go to Definition', keys: ['F12'], native: true },
  findReferences: { menu: 'Edit', title: 'Find All References', keys: ['Shift+F12'], native: true },
  nextProblem: { menu: 'Edit', title: 'Go to Next Problem', keys: ['F8'] },
  // Firefox keeps the first for itself.
  palette: { menu: 'View', title: 'Show All Commands', keys: ['Mod+Shift+P', 'Shift+F1'] },
  showFiles: { menu: 'View', title: 'Show Files', keys: ['Mod+Shift+E'] },
  showEditor: { menu: 'View', title: 'Show Editor', keys: ['Mod+1'] },
  showOutline: { menu: 'View', title: 'Show Outline', keys: ['Mod+Shift+O'] },
  showGraph: { menu: 'View', title: 'Show Graph', keys: ['Mod+Shift+G'] },
  showProblems: { menu: 'View', title: 'Show Problems', keys: ['Mod+Shift+M'] },
  showConsole: { menu: 'View', title: 'Show Console', keys: ['Mod+Shift+Y'] },
  showSettings: { menu: 'View', title: 'Show Settings', keys: ['Mod+,'] },
  showTests: { menu: 'View', title: 'Show Tests' },
  showBreakpoints: { menu: 'View', title: 'Show Breakpoints', keys: ['Mod+Shift+D'] },
  nextFile: { menu: 'View', title: 'Next Open File', keys: ['Alt+PageDown', 'Mod+PageDown'] },
  previousFile: { menu: 'View', title: 'Previous Open File', keys: ['Alt+PageUp', 'Mod+PageUp'] },
  toggleWrap: { menu: 'View', title: 'Toggle Word Wrap', keys: ['Alt+Z'] },
  toggleHints: { menu: 'View', title: 'Show or Hide Member Names' },
  maximize: { menu: 'View', title: 'Maximize or Restore Panel' },
  authorLayout: { menu: 'View', title: 'Use the Author Layout' },
  runLayout: { menu: 'View', title: 'Use the Run Layout' },
  profileLayout: { menu: 'View', title: 'Use the Profile Layout' },
  resetLayout: { menu: 'View', title: 'Reset Layout' },
  toggleTheme: { menu: 'View', title: 'Switch Between Light and Dark' },
  run: { menu: 'Run', title: 'Run or Continue', keys: ['F5'] },
  pause: { menu: 'Run', title: 'Pause', keys: ['F6'] },
  stop: { menu: 'Run', title: 'Stop', keys: ['Shift+F5'] },
  restart: { menu: 'Run', title: 'Restart', keys: ['Mod+Shift+F5'] },
  stepReduction: { menu: 'Run', title: 'Step One Reduction', keys: ['F11'] },
  stepFrame: { menu: 'Run', title: 'Step One Frame', keys: ['F10'] },
  stepCommand: { menu: 'Run', title: 'Step to the Next Command', keys: ['Shift+F11'] },
  runUntil: { menu: 'Run', title: 'Run Until a Time', keys: ['Mod+F10'] },
  faster: { menu: 'Run', title: 'Speed Up' },
  slower: { menu: 'Run', title: 'Slow Down' },
  switchClock: { menu: 'Run', title: 'Switch the Clock: Instant, Budgeted, Real' },
  toggleBreakpoint: { menu: 'Run', title: 'Toggle Breakpoint', keys: ['F9'] },
  clearBreakpoints: { menu: 'Run', title: 'Remove All Breakpoints' },
  inject: { menu: 'Run', title: 'Inject a Fact or Goal', keys: ['Alt+I'] },
  applyEdits: { menu: 'Run', title: 'Apply Edits to the Running Agent', keys: ['Mod+F5'] },
  runAlone: { menu: 'Run', title: 'Run This File as the Seed' },
  runTests: { menu: 'Run', title: 'Run Tests', keys: ['Alt+T'] },
  stopTests: { menu: 'Run', title: 'Stop Tests' },
  forgetConnections: { menu: 'Run', title: 'Forget Allowed Connections' },
  saveLearned: { menu: 'Run', title: 'Save Learned Models' },
  ...GRAPH_COMMANDS,
  ...COMPARISON_COMMANDS,
  ...MONITORING_COMMANDS,
  ...PROFILER_COMMANDS,
  ...AUTHORING_COMMANDS,
  ...RECORDING_COMMANDS,
  ...LEARNED_COMMANDS,
  ...AGENT_COMMANDS,
  ...EXPLAIN_COMMANDS,
  ...TIMELINE_COMMANDS,
  ...WORLD_COMMANDS,
  clearConsole: { menu: 'Run', title: 'Clear Console' },
  ...HELP_COMMANDS,
} as const satisfies Record<string, CommandInfo>;

export type CommandId = keyof typeof TABLE;
export const COMMANDS: Readonly<Record<CommandId, CommandInfo>> = TABLE;
export const COMMAND_IDS: readonly CommandId[] = Object.keys(TABLE).filter((id): id is CommandId => id in TABLE);
