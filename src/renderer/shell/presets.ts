/** Every panel, and where each preset layout puts it. */
export const PRESET_NAMES = ['author', 'run', 'profile'] as const;
export type Preset = (typeof PRESET_NAMES)[number];
export type Area = 'centre' | 'left' | 'lowerLeft' | 'right' | 'below' | 'side' | 'lowerSide';
/** In brackets, the panel joins the area only once it is asked for, so that tabs stay few. */
type Place = Area | readonly [Area];

/** Each panel's area in each preset. The first of an area is in front. */
export const PANELS = {
  editor: { title: 'Editor', author: 'centre', run: 'centre', profile: 'centre' },
  monitoring: { title: 'Self-monitoring', author: ['right'], run: ['right'], profile: 'side' },
  comparison: { title: 'Comparison', author: ['right'], run: ['right'], profile: 'right' },
  graph: { title: 'Graph', author: 'right', run: 'right', profile: 'right' },
  world: { title: 'World', author: 'right', run: 'right', profile: ['right'] },
  explain: { title: 'Explain', author: 'right', run: 'right', profile: ['right'] },
  files: { title: 'Files', author: 'left', run: 'right', profile: 'right' },
  outline: { title: 'Outline', author: 'lowerLeft', run: ['right'], profile: ['right'] },
  settings: { title: 'Settings', author: 'right', run: ['right'], profile: ['right'] },
  drives: { title: 'Drives', author: ['right'], run: 'side', profile: 'right' },
  thresholds: { title: 'Thresholds', author: ['right'], run: 'side', profile: ['right'] },
  memory: { title: 'Memory', author: ['right'], run: 'side', profile: ['right'] },
  learned: { title: 'Learned', author: ['below'], run: 'lowerSide', profile: ['right'] },
  breakpoints: { title: 'Breakpoints', author: ['right'], run: 'lowerSide', profile: ['right'] },
  profiler: { title: 'Profiler', author: ['below'], run: ['below'], profile: 'below' },
  console: { title: 'Console', author: 'below', run: 'below', profile: 'below' },
  timeline: { title: 'Timeline', author: 'below', run: 'below', profile: 'below' },
  problems: { title: 'Problems', author: 'below', run: 'below', profile: ['below'] },
  inspector: { title: 'Inspector', author: 'below', run: ['lowerSide'], profile: ['below'] },
  tests: { title: 'Tests', author: 'below', run: 'below', profile: ['below'] },
  search: { title: 'Search', author: ['below'], run: ['below'], profile: ['below'] },
  recordings: { title: 'Recordings', author: ['below'], run: 'below', profile: ['below'] },
} as const satisfies Record<string, { title: string } & Record<Preset, Place>>;
export type PanelId = keyof typeof PANELS;

/** An area splits off from another, or else from the whole window, and takes a share of the window's width or height. */
type Split = readonly [area: Area, direction: 'left' | 'right' | 'below', share: number, from?: Area];

export const PRESETS: Readonly<Record<Preset, { readonly title: string; readonly splits: readonly Split[] }>> = {
  author: {
    title: 'Author',
    splits: [
      ['left', 'left', 0.12],
      ['right', 'right', 0.385],
      ['below', 'below', 0.34, 'centre'],
      ['lowerLeft', 'below', 0.55, 'left'],
    ],
  },
  run: {
    title: 'Run',
    splits: [
      ['side', 'right', 0.25],
      ['below', 'below', 0.38, 'centre'],
      ['right', 'right', 0.38, 'centre'],
      ['lowerSide', 'below', 0.45, 'side'],
    ],
  },
  profile: {
    title: 'Profile',
    splits: [
      ['right', 'right', 0.42],
      ['below', 'below', 0.5, 'centre'],
      ['side', 'below', 0.5, 'right'],
    ],
  },
};
