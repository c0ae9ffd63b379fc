/** What the Settings panel shows while Run uses a settings.xml or a bare seed. */
import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import type { ResolvedTarget } from '../../protocol/contract.ts';
import { MANIFEST_NAME } from '../../protocol/contract.ts';
import { Empty } from '../shell/empty.tsx';
import { attempt } from '../shell/notices.ts';
import { shortPath, useWorkspace } from '../workspace/workspace.ts';
import { FileLink } from './file-link.tsx';
import { createManifest, manifestInTheWay } from './manifest.ts';

export function NoManifest({ target }: { target: ResolvedTarget }): ReactNode {
  const { path, masterplan } = target;
  const folder = useWorkspace((workspace) => workspace.folder ?? '');
  const other = useManifestInTheWay(folder, target);
  const source = `Run takes ${path === masterplan?.seed ? 'the default settings' : `its settings from ${shortPath(path)}`}.`;
  if (other === undefined || masterplan === null) return <Empty>{source}</Empty>;
  if (other !== null) {
    return (
      <Empty>
        {source} To change them in a form, make {shortPath(masterplan.seed)} the seed of <FileLink path={other} />, or
        move it to a project of its own.
      </Empty>
    );
  }
  const create = (): void => void attempt(`Cannot create ${MANIFEST_NAME}`, createManifest(folder, masterplan));
  const button = (
    <button type="button" className="button outlined" onClick={create}>
      Create {MANIFEST_NAME}
    </button>
  );
  return (
    <Empty actions={button}>
      {source} To change them in a form, copy them into a {MANIFEST_NAME}.
    </Empty>
  );
}

/** Undefined until the host has answered. It is asked again after each change on disk, which renews `target`. */
function useManifestInTheWay(folder: string, target: ResolvedTarget): string | null | undefined {
  const [answer, setAnswer] = useState<{ path: string; other: string | null }>();
  useEffect(() => {
    manifestInTheWay(folder, target.masterplan?.seed ?? target.path).then(
      (other) => setAnswer({ path: target.path, other }),
      () => undefined,
    );
  }, [folder, target]);
  return answer?.path === target.path ? answer.other : undefined;
}
