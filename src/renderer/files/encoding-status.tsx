import type { ReactNode } from 'react';
import { COMMANDS } from '../../protocol/commands.ts';
import { ENCODING_TITLES } from '../../protocol/encodings.ts';
import { execute } from '../commands/commands.ts';
import { activeDocument, useWorkspace } from '../workspace/workspace.ts';

export function EncodingStatus(): ReactNode {
  const format = useWorkspace((workspace) => activeDocument(workspace)?.format);
  if (format === undefined) return null;
  return (
    <button type="button" title={COMMANDS.reopenWithEncoding.title} onClick={() => execute('reopenWithEncoding')}>
      {ENCODING_TITLES[format.encoding]}
      {format.hasBom && ' with BOM'}
    </button>
  );
}
