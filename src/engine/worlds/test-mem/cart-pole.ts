import { clamp } from '../../terms/control.ts';
import { lookUp, type WorldKind } from './world.ts';

const STRONGEST_FORCE = 20;
/** In the order in which they are sensed. */
const START = { force_y: 0.1, velocity_y: 0.1, position_y: 1, theta_y: 1, omega_y: 0.1 };

/** A pole on a cart, linearised for steps of 100 ms. It takes such a step in each frame, whatever the frame's length. */
export const cartPole: WorldKind = {
  readyName: 'cart-pole',
  commands: ['set_force_y'],
  wake(port, object) {
    const attributes = lookUp(port, Object.keys(START));
    if (!attributes) return undefined;
    const state = { ...START };
    let hasStarted = false;
    return {
      state,
      tick() {
        if (hasStarted) Object.assign(state, stepped(state));
        hasStarted = true;
        const readings = Object.values(state);
        for (const [i, attribute] of attributes.entries()) port.sense(object, attribute, readings[i] ?? 0);
      },
      obey(name, argument, command) {
        if (typeof argument !== 'number') return undefined;
        state.force_y = clamp(argument, -STRONGEST_FORCE, STRONGEST_FORCE);
        return state.force_y === argument ? command : port.command(name, [object, state.force_y]);
      },
      disturb(attribute, value) {
        if (typeof value !== 'number') return 'a number';
        Object.assign(state, { [attribute]: value });
        return undefined;
      },
    };
  },
};

function stepped(state: typeof START): Partial<typeof START> {
  const { force_y: force, velocity_y: velocity, position_y: position, theta_y: theta, omega_y: omega } = state;
  return {
    velocity_y: velocity + 0.1 * force,
    position_y: position + 0.005 * force + 0.1 * velocity,
    theta_y: 0.0371943 * force + 1.05042 * theta + 0.101675 * omega,
    omega_y: omega + theta + 0.1 * force,
  };
}
