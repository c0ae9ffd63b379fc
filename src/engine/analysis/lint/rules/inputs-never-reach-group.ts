import type { ObjectValue } from '../../../terms/value.ts';
import type { Report, Rule } from '../rule.ts';
import { commandWanted, homeOf, type Shortage } from '../study/shortages.ts';
import type { Study } from '../study/study.ts';
import { append, hostOf } from '../study/survey.ts';
import { hostIn, moveView } from '../text/moving.ts';
import { capital, nameOf, shown } from '../text/words.ts';

const MOST_RELATED = 8;

/** What a pattern waits for exists, but only in groups that its own does not hear. */
export const inputsNeverReachGroup: Rule = {
  code: 'inputs-never-reach-group',
  severity: 'warning',
  *check(study) {
    const strays = study.shortages.filter(({ cause }) => cause === 'elsewhere');
    const ejectors = new Set(strays.filter(({ shape }) => commandWanted(shape)).map(({ placement }) => placement));
    for (const cluster of clustersOf(strays.filter(({ placement }) => !ejectors.has(placement))))
      yield reportOn(study, cluster);
  },
};

/** One view in the wrong group starves its own patterns, and all who wait for what it brings. That is one mistake. */
function clustersOf(shortages: readonly Shortage[]): Shortage[][] {
  const leaders = new Map<unknown, Shortage>();
  const clusters = new Map<Shortage, Shortage[]>();
  for (const shortage of shortages) {
    const { placement, supply } = shortage;
    const parties = [placement.object, supply?.placement?.object ?? supply?.schema ?? shortage];
    const leader = parties.map((party) => leaders.get(party)).find((each) => each !== undefined) ?? shortage;
    for (const party of parties) leaders.set(party, leader);
    append(clusters, leader, shortage);
  }
  return [...clusters.values()];
}

function reportOn(study: Study, cluster: readonly Shortage[]): Report {
  const { source, survey } = study;
  const shortage = cluster[0]!;
  const { owner, placement, pattern, supply } = shortage;
  const [host, other] = [hostOf(placement)!, supply!.host!];
  const supplier = supply?.placement ?? survey.placementsOf(supply?.schema ?? null)[0];
  const others = [...new Set(cluster.map((each) => each.placement))].slice(1, MOST_RELATED);
  const moveSupply =
    supplier &&
    moveView(source, supplier, supply?.placement && host.label === 'primary' ? study.flow.group('stdin') : host);
  const moveOwner = moveView(source, placement, homeFor(study, shortage));
  // A state or model belongs with the others, and so do several programs that agree with each other.
  const isSupplyAstray =
    others.length > 0 || (!survey.programs.has(owner.code) && study.flow.routes.primaries.includes(host));
  return {
    at: hostIn(source, placement),
    message: `${capital(nameOf(owner.code))} runs in ${nameOf(host)}, but ${shown(pattern)} appears only in ${nameOf(other)}, which does not reach there, so it never matches.`,
    related: [
      ...(supplier ? [{ at: hostIn(source, supplier), message: `It is put in ${nameOf(other)} here.` }] : []),
      ...others.map((each) => ({ at: hostIn(source, each), message: 'This waits in vain too.' })),
    ],
    fixes: isSupplyAstray ? [moveSupply] : [moveOwner],
  };
}

function homeFor({ survey, flow }: Study, { owner, supply }: Shortage): ObjectValue | undefined {
  const program = survey.programs.get(owner.code);
  if (program !== undefined) return homeOf(survey, flow, program);
  return flow.routes.primaries.find((primary) => flow.routes.reaches(supply?.host, primary, true));
}
