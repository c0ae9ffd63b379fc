/** Makes a world file that nothing reads the world of its project. */
import { dirname, relative } from 'pathe';
import { check } from '../analysis/analysis.ts';
import { host } from '../connection/host.ts';
import { isManifest, setMember } from '../settings/manifest.ts';
import { useWorkspace } from '../workspace/workspace.ts';

export async function adoptWorld(path: string): Promise<void> {
  const { folder } = useWorkspace.getState();
  const manifest = folder === null ? undefined : (await host().findTargets(folder, path)).find(isManifest);
  if (manifest === undefined) throw new Error('there is no masterplan.json above it. The Settings panel writes one');
  await setMember(manifest, ['world'], relative(dirname(manifest), path), false);
  await check(manifest);
}
