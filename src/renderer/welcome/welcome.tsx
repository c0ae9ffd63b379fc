import './welcome.css';
import { sortBy } from 'es-toolkit';
import { BookOpen, Folder, FolderOpen, FolderPlus, GraduationCap } from 'lucide-react';
import { basename, dirname } from 'pathe';
import type { ReactNode } from 'react';
import type { CommandId } from '../../protocol/commands.ts';
import { COMMANDS } from '../../protocol/commands.ts';
import type { Example } from '../../protocol/contract.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { Shortcut } from '../commands/shortcut.tsx';
import { environment } from '../connection/environment.ts';
import { openProject, recentFolders } from '../workspace/project.ts';

const FIRST_KEYS: readonly CommandId[] = ['run', 'stop', 'goToFile', 'nextProblem', 'palette'];
/** By folder, in the order in which a newcomer should meet them. The others follow. */
const FIRST_EXAMPLES = ['greenhouse', 'ferry', 'crane', 'congestion', 'pong', 'interview'];

function rankOf({ folder }: Example): number {
  const index = FIRST_EXAMPLES.indexOf(basename(folder));
  return index < 0 ? FIRST_EXAMPLES.length : index;
}

export function Welcome(): ReactNode {
  const { examples, served } = environment();
  const folders = [...new Set([served, ...recentFolders()])].filter((folder) => folder !== null);
  return (
    <div className="welcome">
      <header>
        <h1>Write an agent. Watch it reason.</h1>
        <p>
          A Masterplan gives an AERA agent its states, models and drives, in Replicode. The workbench checks it as you
          type, runs it, and shows each model that fires and each that the agent learns.
        </p>
        <div className="starts">
          <CommandButton command="showTutorial" icon={GraduationCap} className="primary">
            Take the tutorial
          </CommandButton>
          <CommandButton command="help" icon={BookOpen} className="outlined">
            Read the manual
          </CommandButton>
        </div>
      </header>
      <section className="examples" aria-labelledby="examples">
        <h2 id="examples">Start with an example</h2>
        {sortBy(examples, [rankOf]).map((example) => (
          <ExampleCard key={example.folder} example={example} />
        ))}
      </section>
      <section aria-labelledby="own">
        <h2 id="own">Your own work</h2>
        <div className="starts">
          <CommandButton command="newProject" icon={FolderPlus} className="outlined">
            New project…
          </CommandButton>
          <CommandButton command="openFolder" icon={FolderOpen} className="outlined">
            Open folder…
          </CommandButton>
        </div>
        {folders.map((folder) => (
          <button key={folder} type="button" className="recent" onClick={() => void openProject(folder)}>
            <Folder className="accent" /> <b>{basename(folder)}</b> <span>{dirname(folder)}</span>
          </button>
        ))}
        <p>OpenAERA seeds and their settings.xml open as they are.</p>
      </section>
      <section aria-labelledby="keys">
        <h2 id="keys">Keys to know</h2>
        {FIRST_KEYS.map((command) => (
          <p key={command} className="key">
            {COMMANDS[command].title} <Shortcut command={command} />
          </p>
        ))}
      </section>
    </div>
  );
}

function ExampleCard({ example: { folder, title, description } }: { example: Example }): ReactNode {
  return (
    <button type="button" className="example" onClick={() => void openProject(folder)}>
      <b>{title}</b>
      <span>{description}</span>
    </button>
  );
}
