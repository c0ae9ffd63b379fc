/** OpenAERA's built-in device: three small worlds, each asleep until a command names its object. */
import type { Device, DevicePort } from '../../executive/device.ts';
import { printValue } from '../../terms/print.ts';
import { Atom, membersOf, ObjectValue } from '../../terms/value.ts';
import { possessive } from '../../trace/fact-words.ts';
import { ball } from './ball.ts';
import { cartPole } from './cart-pole.ts';
import { paddle } from './paddle.ts';
import type { World, WorldKind } from './world.ts';

const KINDS = [ball, cartPole, paddle];

/** Until it is sent one of these, the device reports nothing. */
export const WAKING_COMMANDS: readonly string[] = ['ready', ...KINDS.flatMap(({ commands }) => commands)];

export function testMem(port: DevicePort): Device {
  const awake = new Map<WorldKind, { object: ObjectValue; world: World }>();
  /** The first object that a world is given stays its object. */
  const worldOf = (kind: WorldKind | undefined, object: unknown): World | undefined => {
    if (kind === undefined || !(object instanceof ObjectValue)) return undefined;
    const world = awake.has(kind) ? undefined : kind.wake(port, object);
    if (world) awake.set(kind, { object, world });
    const entry = awake.get(kind);
    return entry?.object === object ? entry.world : undefined;
  };
  const show = (): void => {
    for (const { object, world } of port.isWatched ? awake.values() : []) {
      for (const [attribute, value] of Object.entries(world.state)) port.show(printValue(object), attribute, value);
    }
  };
  return {
    tick() {
      for (const kind of KINDS) awake.get(kind)?.world.tick();
      show();
    },
    disturb(thing, attribute, value) {
      const { world } =
        [...awake.values()].find((it) => printValue(it.object) === thing && Object.hasOwn(it.world.state, attribute)) ??
        {};
      if (world === undefined) return `test_mem does not hold ${possessive(thing)} ${attribute}.`;
      const wanted = world.disturb(attribute, value);
      show();
      return wanted && `${possessive(thing)} ${attribute} must be ${wanted}.`;
    },
    eject(command) {
      const name = command.members[0] instanceof Atom ? command.members[0].text : '';
      const [first, second] = membersOf(command.members[1]);
      if (name === 'ready') {
        const named = KINDS.find(({ readyName }) => readyName === first);
        return worldOf(named, second) === undefined ? undefined : command;
      }
      const kind = KINDS.find(({ commands }) => commands.includes(name));
      return worldOf(kind, first)?.obey(name, second, command);
    },
  };
}
