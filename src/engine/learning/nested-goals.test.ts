/** The bell rings for whoever wants what it wants them to want. */
import { describe, expect, test } from 'vitest';
import { did, driveFor, event, IN_PRIMARY, Kiln, live, see, type Setup, type Tape } from './test-support.ts';

const LASTS = 6;
const at = (frame: number): string => `(+ (_now) ${frame * 100}ms)`;

/** `actor` has the goal from the frame on. */
function wish(frame: number, actor: string, target: string): string {
  return `(fact (goal ${target} ${actor} nil 1) ${at(frame)} ${at(frame + LASTS)} 1 1)`;
}

function told(frame: number, fact: string): string {
  return `(inj [${fact} [SYNC_ONCE ${at(frame)} 1 ${LASTS} stdin nil]])`;
}

function heatOf(frame: number, heat: number): string {
  return `(fact (mk.val north heat ${heat} 1) ${at(frame)} ${at(frame + LASTS)} 1 1)`;
}

function request(frame: number, listener: string, heat: number): string {
  return told(frame, wish(frame, 'bell', wish(frame, listener, heatOf(frame, heat))));
}

/** The tug is asked, takes it up, and is rung for some frames later. */
function watched(frame: number, heat: number, delay: number): Tape {
  const own = told(frame, wish(frame, 'tug', heatOf(frame, heat)));
  return [request(frame, 'tug', heat), own, event(frame + delay, 'bell sound tug')];
}

function agentWith(tape: Tape, settings: Setup = {}) {
  const drive = driveFor('bell sound :', 1, 30);
  const kiln = new Kiln(
    100,
    (heat, amount) => heat + amount,
    (frame) => (frame === 1 ? 30 : undefined),
  );
  const setup = { goal_extractor: true, nested_goals: true, tpx_time_horizon: 1_000_000, debug: false, ...settings };
  return { kiln, agent: live(kiln, { ...drive, tape: [drive.tape ?? [], tape], frames: 32, ...setup }) };
}

describe('nested_goals', () => {
  test('learns what comes of a goal, for any goal and however long that takes', () => {
    const { agent, kiln } = agentWith([watched(3, 500, 2), watched(12, 70, 4)]);
    expect(agent.learned).toEqual(expect.arrayContaining(['5 goal_changes_sound', '5 goal_works_given_goal']));
    expect(agent.held).toContain(16);
    expect(kiln.heat).toBe(130);
  });

  test('adopts a goal that the models ask it to have, plans for it, and expects what follows', () => {
    const { agent, kiln } = agentWith([watched(3, 500, 2), request(12, 'self', 222), event(15, 'bell sound self')]);
    expect(kiln.heat).toBe(222);
    expect(agent.held).toEqual([13, 15]);
    expect(agent.of('command')).toHaveLength(2);
    const met = agent.of('outcome').filter(({ of, success }) => of === 'goal' && success);
    expect(met.map(({ fact }) => fact.payload)).toContain('(mk.val north heat 222)');
  });

  test.for<[string, Tape, Setup]>([
    ['has watched nothing', [], {}],
    ['lacks the setting', watched(3, 500, 2), { nested_goals: false }],
  ])('does not do as asked if it %s', ([, tape, settings]) => {
    expect(agentWith([tape, request(12, 'self', 222)], settings).kiln.heat).toBe(130);
  });

  test('counts a goal that brings nothing against the model, and blames no circumstance', () => {
    const { agent, kiln } = agentWith([watched(3, 500, 2), request(12, 'self', 222), request(22, 'self', 50)]);
    expect(agent.failed).toContain(18);
    expect(agent.learned.filter((name) => name.includes('fails'))).toEqual([]);
    expect(kiln.heat).toBe(50);
  });
});

test.for([true, false])('state_goal_extractor=%s: a goal on a state is explained through its new member', (isOn) => {
  const drive = driveFor('lamp glows', 1, 1);
  const source = `glows:(cst [] [(fact (mk.val X: flame lit :) T0: T1: : :) (fact (mk.val X: fuel F: :) T0: T1: : :)]
    |[] |[] [stdin] 1) ${IN_PRIMARY}
    ${drive.source?.replace('(mk.val lamp glows 1)', '(icst glows [] [lamp :] : :)')}`;
  const tape = [
    drive.tape ?? [],
    [1, 2, 3, 4].map((frame) => see(frame, 'lamp fuel 5')),
    did(3, 'light [lamp]'),
    event(4, 'lamp flame lit'),
  ];
  const agent = live({ tick() {} }, { source, tape, goal_extractor: true, state_goal_extractor: isOn });
  expect(agent.knows.includes('light_makes_flame_lit')).toBe(isOn);
});
