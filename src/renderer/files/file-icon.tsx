import { File, FileClock, FileCode2, FileCog, Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { isReplicodeFile, isWorldFile } from '../../engine/language/file-kinds.ts';
import { isRecordingFile } from '../../protocol/recordings.ts';

export function FileIcon({ path }: { path: string }): ReactNode {
  if (isReplicodeFile(path)) return <FileCode2 className="accent" />;
  if (isWorldFile(path)) return <Globe className="accent" />;
  if (isRecordingFile(path)) return <FileClock className="muted" />;
  return /\.(json|xml)$/i.test(path) ? <FileCog className="muted" /> : <File className="muted" />;
}
