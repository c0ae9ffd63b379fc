/** The host's side of one window. The desktop app and `masterplan serve` differ only in the `Platform` they pass. */
import { join } from 'pathe';
import type { HostApi, WindowApi } from '../../protocol/contract.ts';
import type { Peer, Port } from '../../protocol/rpc.ts';
import { connect } from '../../protocol/rpc.ts';
import { Access, realPath } from '../files/access.ts';
import { watchFolders } from '../files/folder-watcher.ts';
import { findFiles, listFolder } from '../files/listing.ts';
import { comparisonApi } from '../profiling/comparison-api.ts';
import { copyExample, listExamples } from '../project/examples.ts';
import { createProject } from '../project/new-project.ts';
import { describeTarget, findTargets } from '../project/targets.ts';
import { Recordings } from '../recordings/recordings.ts';
import { Spare } from '../runs/spare.ts';
import type { RunProcess } from '../runs/supervisor.ts';
import { RunSupervisor } from '../runs/supervisor.ts';
import { defaultStateFolder } from '../state-paths.ts';
import { checkedApi } from './checked-api.ts';
import { ConnectionGrants } from './connection-grants.ts';
import { Drafts } from './drafts.ts';
import { fileApi } from './file-api.ts';
import { Shelf } from './state-folder.ts';

export interface Platform {
  /** The only folder that the window may touch, if there is such a bound. */
  readonly served: string | null;
  /** Where a new project goes, and an example when it is first edited. */
  readonly copiesFolder: string;
  readonly chooseFolder?: () => Promise<string | null>;
  readonly startRunProcess: () => RunProcess;
}

export type WindowPeer = Peer<WindowApi, HostApi>;

/** Serves the window at the other end of `port`. When the port closes, its run and its watches end. */
export function openSession(port: Port, platform: Platform): WindowPeer {
  const access = new Access(platform.served);
  const watcher = watchFolders((path) => void window.pathChanged(path).catch(() => undefined));
  const spare = new Spare(platform.startRunProcess);
  const runs = new RunSupervisor(() => spare.take());
  const tests = new RunSupervisor(() => spare.take());
  const recordings = new Recordings(access, platform.startRunProcess);
  const comparisons = comparisonApi(platform.startRunProcess, (run, outcome) => {
    window.runCompared(run, outcome).catch(() => undefined);
  });
  const grants = new ConnectionGrants();
  const drafts = new Drafts(access);
  const files = fileApi(access, watcher);
  const project = projectApi(access, platform, files);
  const api: HostApi = {
    ...stateApi(access, platform, drafts),
    ...files,
    ...project,
    ...recordings.api,
    ...comparisons,
    ...grants.api,
    // A window that looks at a Masterplan is likely to run it.
    resolveTarget: (named, text) =>
      project.resolveTarget(named, text).finally(() => {
        spare.prepare();
        recordings.prepare();
      }),
    async run(request) {
      grants.enforce(request);
      const record = recordings.next();
      void window.recordingStarted(record).catch(() => undefined);
      const end = await runs.run({ ...request, record }, { progress: (batch) => window.runProgress(batch) });
      void recordings.ended(record, end);
      return end;
    },
    steer: (order) => runs.steer(order),
    change: (change) => runs.change(change),
    stop: async () => runs.stop(),
    async test(request) {
      grants.enforce(request);
      return tests.test(request, { progress: (progress) => window.testProgress(progress) });
    },
    stopTests: async () => tests.stop(),
  };
  const window: WindowPeer = connect<WindowApi, HostApi>(port, checkedApi(api));
  port.onClose(() => {
    runs.stop();
    tests.stop();
    spare.close();
    void comparisons.stopComparison();
    recordings.close();
    drafts.close();
    void watcher.close();
  });
  return window;
}

function stateApi(
  access: Access,
  platform: Platform,
  drafts: Drafts,
): Pick<
  HostApi,
  'environment' | 'remember' | 'openFolder' | 'closeFolder' | 'resumeFolder' | 'keepDraft' | 'dropDraft'
> {
  const preferences = new Shelf<string>(join(defaultStateFolder(), 'preferences'));
  return {
    environment: async () => ({
      served: access.bound,
      projectsFolder: realPath(platform.copiesFolder),
      examples: await listExamples(),
      remembered: Object.fromEntries(await preferences.entries()),
    }),
    remember: (key, value) => preferences.put(key, value),
    async openFolder(named) {
      const folder = access.forReading(named);
      await listFolder(folder, () => false);
      return drafts.open(folder);
    },
    closeFolder: async () => drafts.leave(),
    resumeFolder: async (folder, keeper) => drafts.resume(keeper, access.forReading(folder)),
    keepDraft: (draft) => drafts.keep(draft),
    dropDraft: (path) => drafts.drop(path),
  };
}

function projectApi(
  access: Access,
  platform: Platform,
  files: Pick<HostApi, 'readFile'>,
): Pick<HostApi, 'chooseFolder' | 'copyExample' | 'createProject' | 'findFiles' | 'findTargets' | 'resolveTarget'> {
  const filesUnder = (folder: string): Promise<string[]> =>
    findFiles(access.forReading(folder), (path) => access.mayRead(path));
  return {
    chooseFolder: async () => (await platform.chooseFolder?.()) ?? null,
    async copyExample(folder) {
      const isExample = (await listExamples()).some((example) => example.folder === folder);
      if (!isExample) throw new Error(`${folder} is not a bundled example`);
      return copyExample(folder, access.forWriting(platform.copiesFolder));
    },
    async createProject(folder, template) {
      await createProject(access.forWriting(folder), template);
    },
    findFiles: filesUnder,
    findTargets: async (folder, file) => findTargets(access.forReading(file), await filesUnder(folder)),
    async resolveTarget(named, text) {
      const path = access.forReading(named);
      // A folder would stand for its masterplan.json, which may be a link that leads out of bounds.
      const onDisk = await files.readFile(path);
      return describeTarget(path, text ?? onDisk?.text);
    },
  };
}
