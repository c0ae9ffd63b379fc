import { lookUp, type WorldKind } from './world.ts';

/** A ball that moves along y. A new velocity counts for the whole frame in which it was set. */
export const ball: WorldKind = {
  readyName: 'ball',
  commands: ['set_velocity_y'],
  wake(port, object) {
    const [velocityY, positionY] = lookUp(port, ['velocity_y', 'position_y']) ?? [];
    if (!velocityY || !positionY) return undefined;
    let [velocity, position] = [0.0001, 0];
    let lastTickUs: number | undefined;
    return {
      tick() {
        position += velocity * (port.nowUs - (lastTickUs ?? port.nowUs));
        lastTickUs = port.nowUs;
        port.sense(object, velocityY, velocity, 'held');
        port.sense(object, positionY, position);
      },
      obey(_, argument, command) {
        if (typeof argument !== 'number') return undefined;
        velocity = argument;
        return command;
      },
      get state() {
        return { position_y: position, velocity_y: velocity };
      },
      disturb(attribute, value) {
        if (typeof value !== 'number') return 'a number';
        if (attribute === 'position_y') position = value;
        else velocity = value;
        return undefined;
      },
    };
  },
};
