import { clamp } from '../../terms/control.ts';
import { lookUp, type WorldKind } from './world.ts';

const STRONGEST_FORCE = 20;

/** A pole on a cart, linearised for steps of 100 ms. It takes such a step in each frame, whatever the frame's length. */
export const cartPole: WorldKind = {
  readyName: 'cart-pole',
  commands: ['set_force_y'],
  wake(port, object) {
    const attributes = lookUp(port, ['force_y', 'velocity_y', 'position_y', 'theta_y', 'omega_y']);
    if (!attributes) return undefined;
    let [force, velocity, position, theta, omega] = [0.1, 0.1, 1, 1, 0.1];
    let hasStarted = false;
    return {
      tick() {
        if (hasStarted) {
          [velocity, position, theta, omega] = [
            velocity + 0.1 * force,
            position + 0.005 * force + 0.1 * velocity,
            0.0371943 * force + 1.05042 * theta + 0.101675 * omega,
            omega + theta + 0.1 * force,
          ];
        }
        hasStarted = true;
        const readings = [force, velocity, position, theta, omega];
        for (const [i, attribute] of attributes.entries()) port.sense(object, attribute, readings[i] ?? 0);
      },
      obey(name, argument, command) {
        if (typeof argument !== 'number') return undefined;
        force = clamp(argument, -STRONGEST_FORCE, STRONGEST_FORCE);
        return force === argument ? command : port.command(name, [object, force]);
      },
    };
  },
};
