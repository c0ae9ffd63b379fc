import { Executive } from '../executive/executive.ts';
import { nativeControllers } from '../executive/programs/native-program.ts';
import { programControllers } from '../executive/programs/program-controller.ts';
import type { Faculties } from '../faculties/faculties.ts';
import type { Program } from '../language/program.ts';
import { autoFocus } from '../learning/auto-focus.ts';
import { Learning } from '../learning/learning.ts';
import { startCompaction } from '../meta/compaction/compaction.ts';
import type { Countermeasures } from '../meta/countermeasures.ts';
import { startSelfMonitoring } from '../meta/self-monitoring.ts';
import { Reasoning } from '../reasoning/reasoning.ts';
import type { Settings } from '../settings/settings.ts';
import { fileWorld } from '../worlds/file/file-world.ts';
import type { RunOptions } from './contract.ts';
import { LiveSources } from './control/live-sources.ts';
import { OutsideLink } from './outside/outside-link.ts';
import { mechanicsOf, worldNamed, type World } from './parts.ts';
import { seededRandom } from './random.ts';
import { startFaculties } from './start-faculties.ts';

/** The inside of a run. Whoever looks at it between two slices must change nothing. */
export interface Agent {
  readonly program: Program;
  /** Follows the edits that were applied during the run, as `program` does not. */
  readonly sources: LiveSources;
  readonly executive: Executive;
  readonly reasoning: Reasoning;
  readonly learning: Learning;
  /** Absent if the Masterplan has none. */
  readonly faculties: Faculties | undefined;
  readonly countermeasures: Countermeasures;
  /** Present if the device is outside the run, or was when the input log was made. */
  readonly outside: OutsideLink | undefined;
}

export function assemble(program: Program, settings: Settings, options: RunOptions): Agent {
  const executive = new Executive(program, settings, {
    ...options,
    random: seededRandom(settings.seed),
    worldRandom: seededRandom(settings.seed, 1),
    keepsHistory: options.keepInvalidatedObjects ?? false,
  });
  const reasoning = new Reasoning(executive);
  const learning = new Learning(executive, reasoning);
  const countermeasures = startSelfMonitoring(executive);
  if (settings.compaction) startCompaction(executive, reasoning);
  executive.memory.controllers.set('ipgm', programControllers(executive));
  executive.memory.controllers.set('icpp_pgm', nativeControllers(new Map([['auto_focus', autoFocus(learning)]])));
  const faculties = startFaculties(program, executive, reasoning);
  const connect: World | undefined =
    options.device ?? (program.world ? fileWorld(program.world, mechanicsOf(program)) : worldNamed(settings.io_device));
  const isOutside = options.outside !== undefined || options.inputs?.some(({ change }) => change.kind === 'answer');
  const outside = isOutside ? new OutsideLink(executive, program, options) : undefined;
  executive.deviceLink.device = outside ?? connect?.(executive.deviceLink, settings);
  const sources = new LiveSources(program, executive);
  return { program, sources, executive, reasoning, learning, faculties, countermeasures, outside };
}
