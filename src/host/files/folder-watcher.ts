import { watch } from 'chokidar';
import { normalize } from 'pathe';

export interface FolderWatcher {
  add(folder: string): void;
  close(): Promise<void>;
}

/** Watches only the folders that are added, and none below them, so a huge project costs what is on show. */
export function watchFolders(onChange: (path: string) => void): FolderWatcher {
  const watched = new Set<string>();
  const watcher = watch([], {
    depth: 0,
    ignoreInitial: true,
    followSymlinks: false,
    // Without this the last of several quick writes can go unreported.
    awaitWriteFinish: { stabilityThreshold: 60, pollInterval: 20 },
  });
  watcher.on('all', (event, path) => {
    if (event === 'unlinkDir') watched.delete(normalize(path));
    onChange(normalize(path));
  });
  // A folder that cannot be watched only misses its refreshes: a save checks the disk for itself.
  watcher.on('error', () => undefined);
  let closed = false;
  return {
    add(folder) {
      if (!closed && !watched.has(folder)) watcher.add(folder);
      watched.add(folder);
    },
    close() {
      closed = true;
      return watcher.close();
    },
  };
}
