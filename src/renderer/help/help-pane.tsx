import './help-pane.css';
import { type ComponentType, lazy, type ReactNode, Suspense, useLayoutEffect } from 'react';
import { Empty } from '../shell/empty.tsx';
import { fitBesideHelp } from '../shell/layout.ts';
import { useHelp } from './help.ts';

const HelpPanel = lazy<ComponentType>(() =>
  import('./help-panel.tsx').then(
    (loaded) => ({ default: loaded.HelpPanel }),
    // A server that has stopped must not take the window, and its unsaved text, with it.
    () => ({ default: () => <Empty>The manual could not be loaded. Reload the window once it is connected.</Empty> }),
  ),
);

/** Beside the dock and not in it, so that a page stays in sight in every layout, and with no project open. */
export function HelpPane(): ReactNode {
  const isOpen = useHelp((help) => help.isOpen);
  const isWide = useHelp((help) => help.isWide);
  useLayoutEffect(() => {
    fitBesideHelp();
    addEventListener('resize', fitBesideHelp);
    return () => removeEventListener('resize', fitBesideHelp);
  }, [isOpen, isWide]);
  if (!isOpen) return null;
  return (
    <aside className="help" aria-label="Help" data-wide={isWide || undefined}>
      <Suspense>
        <HelpPanel />
      </Suspense>
    </aside>
  );
}
