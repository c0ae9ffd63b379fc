import 'dockview-react/dist/styles/dockview.css';
import './dock.css';
import type { DockviewTheme, IDockviewHeaderActionsProps, IDockviewPanelHeaderProps } from 'dockview-react';
import { DockviewReact } from 'dockview-react';
import { FilePlus, FlaskConical, FolderPlus, ListX, Maximize2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect } from 'react';
import { diagnosticsOf, useAnalysis } from '../analysis/analysis.ts';
import { BreakpointsPanel } from '../breakpoints/breakpoints-panel.tsx';
import { CommandButton } from '../commands/command-button.tsx';
import { ConsolePanel } from '../console/console-panel.tsx';
import { EditorPanel } from '../editor/editor-panel.tsx';
import { FilesPanel } from '../files/files-panel.tsx';
import { GraphPanel } from '../graph/graph-panel.tsx';
import { HelpButton } from '../help/help-button.tsx';
import { PANEL_TOPICS } from '../help/topics.ts';
import { OutlinePanel } from '../outline/outline-panel.tsx';
import { ProblemsPanel } from '../problems/problems-panel.tsx';
import { useRun } from '../run/run.ts';
import { SettingsPanel } from '../settings/settings-panel.tsx';
import { TestsPanel } from '../tests/tests-panel.tsx';
import { SearchPanel } from '../search/search-panel.tsx';
import { ExplainPanel } from '../explain/explain-panel.tsx';
import { InspectorPanel } from '../inspector/inspector-panel.tsx';
import { DrivesPanel } from '../drives/drives-panel.tsx';
import { ThresholdsPanel } from '../thresholds/thresholds-panel.tsx';
import { MemoryPanel } from '../memory/memory-panel.tsx';
import { LearnedPanel } from '../learned/learned-panel.tsx';
import { TimelinePanel } from '../timeline/timeline-panel.tsx';
import { RecordingsPanel } from '../recording/recordings-panel.tsx';
import { ProfilerPanel } from '../profiler/profiler-panel.tsx';
import { MonitoringPanel } from '../monitoring/monitoring-panel.tsx';
import { ComparisonPanel } from '../comparison/comparison-panel.tsx';
import { WorldPanel } from '../world/world-panel.tsx';
import { IconButton } from './icon-button.tsx';
import type { PanelId } from './presets.ts';
import { adoptDock, releaseDock, toggleMaximized } from './layout.ts';

const PANELS: Readonly<Record<PanelId, () => ReactNode>> = {
  files: FilesPanel,
  editor: EditorPanel,
  graph: GraphPanel,
  console: ConsolePanel,
  problems: ProblemsPanel,
  outline: OutlinePanel,
  search: SearchPanel,
  tests: TestsPanel,
  settings: SettingsPanel,
  breakpoints: BreakpointsPanel,
  comparison: ComparisonPanel,
  monitoring: MonitoringPanel,
  profiler: ProfilerPanel,
  recordings: RecordingsPanel,
  timeline: TimelinePanel,
  learned: LearnedPanel,
  memory: MemoryPanel,
  thresholds: ThresholdsPanel,
  drives: DrivesPanel,
  inspector: InspectorPanel,
  explain: ExplainPanel,
  world: WorldPanel,
};

const THEME: DockviewTheme = { name: 'masterplan', className: 'dockview-theme-light dock' };

export function Dock(): ReactNode {
  useEffect(() => releaseDock, []);
  return (
    <DockviewReact
      theme={THEME}
      components={PANELS}
      defaultTabComponent={PanelTab}
      rightHeaderActionsComponent={PanelActions}
      disableFloatingGroups
      onReady={({ api }) => adoptDock(api)}
    />
  );
}

function PanelTab({ api }: IDockviewPanelHeaderProps): ReactNode {
  return (
    <span className="panel-tab">
      {api.title} {api.id === 'problems' && <ProblemCount />}
    </span>
  );
}

function ProblemCount(): ReactNode {
  const count = useAnalysis(diagnosticsOf).length + useRun((run) => run.problems.length);
  return count > 0 && <span className="count">{count}</span>;
}

function PanelActions({ activePanel }: IDockviewHeaderActionsProps): ReactNode {
  const label = `Maximize or restore ${activePanel?.title}`;
  const [, topic] = Object.entries(PANEL_TOPICS).find(([id]) => id === activePanel?.id) ?? [];
  return (
    <div className="panel-actions">
      {topic && <HelpButton about={activePanel?.title ?? ''} topic={topic} />}
      {activePanel?.id === 'console' && <CommandButton command="clearConsole" icon={ListX} />}
      {activePanel?.id === 'tests' && <CommandButton command="runTests" icon={FlaskConical} />}
      {activePanel?.id === 'files' ? (
        <>
          <CommandButton command="newFile" icon={FilePlus} />
          <CommandButton command="newFolder" icon={FolderPlus} />
        </>
      ) : (
        <IconButton label={label} icon={Maximize2} onClick={() => toggleMaximized(activePanel)} />
      )}
    </div>
  );
}
