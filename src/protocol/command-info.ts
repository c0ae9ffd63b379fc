export interface CommandInfo {
  readonly menu: 'File' | 'Edit' | 'View' | 'Graph' | 'Run' | 'Help';
  readonly title: string;
  /** The first is shown. A browser keeps `Mod+N` and `Mod+W` for itself, so those commands lead with another. */
  readonly keys?: readonly string[];
  /** The editor and text fields handle the keys themselves. */
  readonly native?: true;
}
