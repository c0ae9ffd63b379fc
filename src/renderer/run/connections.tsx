/** A run asks before it listens or dials. */
import { basename, dirname } from 'pathe';
import type { ReactNode } from 'react';
import { connectionsOf, isLoopback, printAddress, type Connection } from '../../engine/settings/connections.ts';
import { COMMANDS } from '../../protocol/commands.ts';
import type { RunRequest } from '../../protocol/run.ts';
import { host } from '../connection/host.ts';
import { showDialog } from '../dialogs/dialogs.ts';
import { Question } from '../dialogs/question.tsx';
import { attempt, notify } from '../shell/notices.ts';

/** Starts now if the run opens no socket, or only allowed ones. Otherwise it starts if and when the user agrees. */
export async function onceAllowed(request: RunRequest, start: () => Promise<void>): Promise<void> {
  if (connectionsOf(request.settings).length === 0) return start();
  const isAllowed = await attempt('Cannot start the run', host().mayConnect(request));
  if (isAllowed) return start();
  const allow = (): Promise<unknown> =>
    attempt('Cannot allow the connections', host().allowConnections(request).then(start));
  if (isAllowed === false) showDialog(<AllowConnections request={request} allow={allow} />);
}

export function forgetConnections(): void {
  const forgotten = host().forgetConnections();
  const tell = (): void => notify('info', 'Every project will ask again before it listens or dials.');
  void attempt('Cannot forget the connections', forgotten.then(tell));
}

function AllowConnections({ request, allow }: { request: RunRequest; allow: () => unknown }): ReactNode {
  const project = basename(dirname(request.snapshot.seed));
  return (
    <Question title={`Let “${project}” connect to a simulator?`} answers={{ 'Allow and run': allow }}>
      <div className="connections">
        {connectionsOf(request.settings).map((connection, index) => (
          <p key={index}>
            <b>{`${connection.role === 'dial' ? 'Dial' : 'Listen on'} ${printAddress(connection)}`}</b>
            {`. ${reachOf(connection)}`}
          </p>
        ))}
      </div>
      <p>
        The simulator gives the agent its readings and is sent its commands. Your answer holds for this project and
        these addresses, until you choose {COMMANDS.forgetConnections.title}.
      </p>
    </Question>
  );
}

function reachOf(connection: Connection): string {
  if (connection.role === 'dial')
    return isLoopback(connection) ? 'That is this computer.' : 'That may be another computer.';
  const port = connection.port === 0 ? 'Port 0 is any that is free. ' : '';
  return `${port}${isLoopback(connection) ? 'Only programs on this computer can connect.' : 'Other computers can connect, with no password.'}`;
}
