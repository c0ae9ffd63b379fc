import { TriangleAlert } from 'lucide-react';
import { basename } from 'pathe';
import type { ReactNode } from 'react';
import { isWorldFile } from '../../engine/language/file-kinds.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { execute } from '../commands/commands.ts';
import { attempt } from '../shell/notices.ts';
import { reread } from '../workspace/disk.ts';
import { save } from '../workspace/documents.ts';
import type { Document } from '../workspace/workspace.ts';
import { adoptWorld } from './adopt-world.ts';

/** What the user should know about a file before going on with it. */
export function FileBanners({ document }: { document: Document }): ReactNode {
  const { model, path, version, disk, isUndecoded } = document;
  const saveOver = (): void => void save(model, { overwrite: true });
  const isLoneWorld = useAnalysis(({ checked }) => isWorldFile(path) && checked?.target.path === path);
  return (
    <>
      {disk === 'deleted' && version === null && (
        <Banner actions={{ 'Save it': saveOver }}>
          This is unsaved text that another window left. There is no file {basename(path)} yet.
        </Banner>
      )}
      {disk === 'deleted' && version !== null && (
        <Banner actions={{ 'Save it again': saveOver }}>{basename(path)} was deleted. Its text is still here.</Banner>
      )}
      {disk === 'changed' && (
        <Banner
          actions={{
            Compare: () => execute('compare'),
            'Save mine over it': saveOver,
            'Take theirs': () => void reread(model, true),
          }}
        >
          {basename(path)} was changed on disk as well.
        </Banner>
      )}
      {isLoneWorld && (
        <Banner
          actions={{
            'Make it the project’s world': () => void attempt(`Cannot use ${basename(path)}`, adoptWorld(path)),
          }}
        >
          No Masterplan reads this world yet.
        </Banner>
      )}
      {isUndecoded && (
        <Banner actions={{ 'Reopen with encoding': () => execute('reopenWithEncoding') }}>
          This file is not UTF-8. Saving keeps the bytes that cannot be shown.
        </Banner>
      )}
    </>
  );
}

function Banner({
  actions,
  children,
}: {
  actions: Readonly<Record<string, () => void>>;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="banner" role="alert">
      <TriangleAlert className="warning" />
      <p>{children}</p>
      {Object.entries(actions).map(([title, act]) => (
        <button key={title} type="button" className="button outlined" onClick={act}>
          {title}
        </button>
      ))}
    </div>
  );
}
