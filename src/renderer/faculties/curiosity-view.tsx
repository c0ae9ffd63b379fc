import './curiosity.css';
import type { ReactNode } from 'react';
import type { CuriosityPicture, Mood } from '../../engine/faculties/curiosity/picture.ts';
import { counted } from '../../engine/language/wording.ts';

const MOODS: Readonly<Record<Mood, readonly [title: string, gloss: string]>> = {
  waiting: ['Waiting', 'its time has not come'],
  watching: ['Watching', 'to see what changes by itself'],
  exploring: ['Exploring', 'there is more to find out'],
  babbling: ['Babbling', 'at random'],
  yielding: ['Yielding', 'a drive or goal comes first'],
  quiet: ['Quiet', 'nothing in reach is left to find out'],
  finished: ['Finished', 'its time is over'],
};

const PARTS = [
  ['known', 'known'],
  ['open', 'open'],
  ['unpredictable', 'unpredictable'],
  ['inert', 'no effect'],
] as const;

export function CuriosityView({ picture }: { picture: CuriosityPicture }): ReactNode {
  const { mood, given, last, commands, circumstances, restless } = picture;
  const [title, gloss] = MOODS[mood];
  return (
    <div className="curiosity">
      <p>
        <b>{title}</b>: {gloss}. {counted(given, 'command')} so far.
      </p>
      {last && (
        <p>
          Last <code>{last.command}</code> <span className="muted">{last.reason}</span>
        </p>
      )}
      <ul aria-label="Circumstances tried, by command">
        {commands.map((command) => (
          <Tally key={command.name} command={command} />
        ))}
      </ul>
      {restless.length > 0 && <p className="muted">Ignored, since they change by themselves: {restless.join(', ')}.</p>}
      {circumstances.length > 0 && <Circumstances rows={circumstances} />}
    </div>
  );
}

function Tally({ command }: { command: CuriosityPicture['commands'][number] }): ReactNode {
  const parts = PARTS.filter(([part]) => command[part] > 0);
  return (
    <li>
      <code>{command.name}</code>
      <span className="shares" aria-hidden>
        {parts.map(([part]) => (
          <i key={part} data-part={part} style={{ flexGrow: command[part] }} />
        ))}
      </span>
      <span className="muted">{parts.map(([part, word]) => `${command[part]} ${word}`).join(', ') || 'untried'}</span>
    </li>
  );
}

function Circumstances({ rows }: { rows: CuriosityPicture['circumstances'] }): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          <th>Command</th>
          <th>Circumstance</th>
          <th>Effect</th>
          <th>Tries</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ command, name, standing, tries }) => (
          <tr key={`${command} ${name}`}>
            <td>
              <code>{command}</code>
            </td>
            <td>{name}</td>
            <td data-standing={standing}>{standing}</td>
            <td>{tries}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
