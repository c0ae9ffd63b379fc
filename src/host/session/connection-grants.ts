/**
 * Which sockets the user has allowed a project's runs to open.
 *
 * Invariant: the answers are kept outside the project, so nothing that comes with a project can give one.
 */
import { union } from 'es-toolkit';
import { dirname, join } from 'pathe';
import { connectionsOf, printConnection } from '../../engine/settings/connections.ts';
import type { ConnectionsApi } from '../../protocol/connections.ts';
import type { RunRequest } from '../../protocol/run.ts';
import { defaultStateFolder } from '../state-paths.ts';
import { Shelf } from './state-folder.ts';

export class ConnectionGrants {
  /** By the seed's folder. */
  private readonly shelf = new Shelf<readonly string[]>(join(defaultStateFolder(), 'connections'));
  /** What has been read from the shelf. A run must start without a wait, or a Stop could overtake it. */
  private readonly known = new Map<string, readonly string[]>();

  readonly api: ConnectionsApi = {
    mayConnect: async (request) => {
      await this.load(projectOf(request));
      return this.notAllowed(request).length === 0;
    },
    allowConnections: async (request) => {
      const project = projectOf(request);
      const allowed = union(await this.load(project), wantedBy(request));
      await this.shelf.put(project, allowed);
      this.known.set(project, allowed);
    },
    forgetConnections: async () => {
      this.known.clear();
      for (const [project] of await this.shelf.entries()) await this.shelf.remove(project);
    },
  };

  /** @throws if the run would open a socket that it may not */
  enforce(request: RunRequest): void {
    const lacking = this.notAllowed(request);
    if (lacking.length > 0) throw new Error(`This project has not been allowed to ${lacking.join(' or ')}.`);
  }

  private async load(project: string): Promise<readonly string[]> {
    const allowed = (await this.shelf.get(project)) ?? [];
    this.known.set(project, allowed);
    return allowed;
  }

  private notAllowed(request: RunRequest): string[] {
    const allowed = this.known.get(projectOf(request)) ?? [];
    return wantedBy(request).filter((each) => !allowed.includes(each));
  }
}

function projectOf({ snapshot }: RunRequest): string {
  return dirname(snapshot.seed);
}

function wantedBy({ settings }: RunRequest): string[] {
  return connectionsOf(settings).map(printConnection);
}
