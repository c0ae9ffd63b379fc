/** Files and folders that the desktop is asked to open. They take turns, after the last project has come back. */
import type { Opening } from '../../protocol/contract.ts';
import { attempt } from '../shell/notices.ts';
import { openFile } from './documents.ts';
import { openProject } from './project.ts';
import { useWorkspace } from './workspace.ts';

let start: () => void;
let last: Promise<unknown> = new Promise<void>((resolve) => (start = resolve));

export function startOpening(): void {
  start();
}

export function openWhenReady(opening: Opening): void {
  last = last.then(() => attempt(`Cannot open ${opening.file ?? opening.folder}`, open(opening)));
}

/** A file of the folder that is open leaves that folder, and its run, as they are. */
async function open({ folder, file }: Opening): Promise<void> {
  const isInOpenFolder = (): boolean => {
    const current = useWorkspace.getState().folder;
    return current !== null && (file === null ? folder === current : file.startsWith(`${current}/`));
  };
  if (!isInOpenFolder()) await openProject(folder);
  if (file !== null && isInOpenFolder()) await openFile(file);
}
