/** Samples the load, tells the agent and the trace of it, and lets the meta-controller act on it. */
import type { Executive } from '../executive/executive.ts';
import { Group } from '../executive/group.ts';
import type { Workload } from '../executive/workload.ts';
import { COUNTERMEASURES } from '../settings/countermeasures.ts';
import type { ObjectId } from '../terms/value.ts';
import type { Sample } from '../trace/load.ts';
import { Countermeasures, META_SYSTEM } from './countermeasures.ts';
import { DemandGauge } from './demand.ts';
import { MetaController } from './meta-controller.ts';
import { MetaSystem } from './meta-system.ts';
import { Sampler } from './sampler.ts';

type Control = (sample: Sample, from: readonly ObjectId[]) => void;

const NO_LOAD = 'On the instant clock work takes no time, so the meta-controller never acts. Set clock to budgeted.';

/** On the instant clock there is no load to sample, but countermeasures can still be set. */
export function startSelfMonitoring(executive: Executive): Countermeasures {
  const { objects, scheduler, settings, reporter } = executive;
  const countermeasures = new Countermeasures(executive);
  const group = objects.labelled(META_SYSTEM);
  const metaSystem = group instanceof Group ? new MetaSystem(executive, group, countermeasures) : undefined;
  if (scheduler.workload) monitor(executive, scheduler.workload, countermeasures, metaSystem);
  else if (settings.meta_controller.length > 0)
    executive.onLoaded.push(() => reporter.warn('no-load', 0, () => NO_LOAD));
  return countermeasures;
}

function monitor(
  executive: Executive,
  workload: Workload,
  countermeasures: Countermeasures,
  metaSystem: MetaSystem | undefined,
): void {
  const sampler = new Sampler(executive, workload);
  const control = executive.settings.meta_controller.length > 0 ? controlOf(executive, countermeasures) : undefined;
  let last: Sample | undefined;
  executive.takeSample = () => {
    const sample = sampler.take();
    const withChange = (name: keyof Sample): number[] => [sample[name], sample[name] - (last?.[name] ?? 0)];
    const from = [executive.reportPerf([...withChange('reductionLatencyUs'), ...withChange('eventLatencyUs')]).id];
    last = sample;
    executive.reporter.trace?.({ kind: 'sampled', ...sample, levels: { ...executive.levels }, from });
    control?.(sample, from);
    countermeasures.holdThresholds();
    metaSystem?.publish(sample);
  };
}

function controlOf(executive: Executive, countermeasures: Countermeasures): Control {
  const controller = new MetaController(executive.settings.meta_controller, executive.scheduler.frameUs);
  const demand = new DemandGauge(executive);
  return (sample, from) => {
    controller.see(sample, demand.take());
    for (const name of COUNTERMEASURES)
      countermeasures.set(name, controller.levelOf(name), { source: 'controller', from });
  };
}
