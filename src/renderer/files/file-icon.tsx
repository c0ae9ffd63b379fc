import { File, FileClock, FileCode2, FileCog, Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { isWorldFile } from '../../engine/language/world/world.ts';
import { RECORDING_EXTENSION } from '../../protocol/recordings.ts';

export function FileIcon({ path }: { path: string }): ReactNode {
  if (path.endsWith('.replicode')) return <FileCode2 className="accent" />;
  if (isWorldFile(path)) return <Globe className="accent" />;
  if (path.endsWith(RECORDING_EXTENSION)) return <FileClock className="muted" />;
  return /\.(json|xml)$/i.test(path) ? <FileCog className="muted" /> : <File className="muted" />;
}
