import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../shell/icon-button.tsx';
import { showTopic } from './help.ts';

export function HelpButton({ about, topic }: { about: string; topic: string }): ReactNode {
  return <IconButton label={`Help on ${about}`} icon={CircleHelp} onClick={() => showTopic(topic)} />;
}
