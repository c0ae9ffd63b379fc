/** Where the window's own parts are described. test/docs/links.test.ts checks that each is there. */
import type { PanelId } from '../shell/presets.ts';

/** Links from docs/. */
export const PANEL_TOPICS: Readonly<Record<PanelId, string>> = {
  editor: 'editor.md',
  outline: 'editor.md',
  search: 'editor.md',
  files: 'projects.md#files-and-folders',
  settings: 'settings.md',
  problems: 'lint.md',
  tests: 'expectations.md',
  graph: 'graph.md',
  inspector: 'graph-editing.md#the-inspector',
  console: 'timeline.md#the-console',
  timeline: 'timeline.md',
  explain: 'explain.md',
  breakpoints: 'running.md#breakpoints',
  world: 'world-panel.md',
  drives: 'panels.md#drives',
  thresholds: 'panels.md#thresholds',
  memory: 'panels.md#memory',
  learned: 'promote.md',
  recordings: 'recordings.md',
  monitoring: 'profiler.md#self-monitoring',
  profiler: 'profiler.md#profiler',
  comparison: 'comparing.md',
};

export const COMMAND_TOPICS = {
  showTutorial: 'tutorial.md',
  showLanguage: 'standard-library.md',
  showShortcuts: 'shortcuts.md',
  showOpenAera: 'openaera.md',
} as const;

/** A faculty's page has its name. */
export function facultyTopic(name: string): string {
  return `${name}.md`;
}
