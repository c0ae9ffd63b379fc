import { File, FileCode2, FileCog } from 'lucide-react';
import type { ReactNode } from 'react';

export function FileIcon({ path }: { path: string }): ReactNode {
  if (path.endsWith('.replicode')) return <FileCode2 className="accent" />;
  return /\.(json|xml)$/i.test(path) ? <FileCog className="muted" /> : <File className="muted" />;
}
