import type { CommandInfo } from './command-info.ts';

/** For the picture of a physical world. */
export const SPACE_COMMANDS = {
  walkForward: { menu: 'Run', title: 'Space: Walk Forward' },
  walkBack: { menu: 'Run', title: 'Space: Walk Back' },
  turnLeft: { menu: 'Run', title: 'Space: Turn Left' },
  turnRight: { menu: 'Run', title: 'Space: Turn Right' },
  moveThingNorth: { menu: 'Run', title: 'Space: Move the Chosen Thing North' },
  moveThingSouth: { menu: 'Run', title: 'Space: Move the Chosen Thing South' },
  moveThingWest: { menu: 'Run', title: 'Space: Move the Chosen Thing West' },
  moveThingEast: { menu: 'Run', title: 'Space: Move the Chosen Thing East' },
  orbitUp: { menu: 'View', title: 'Space: Orbit Up' },
  orbitDown: { menu: 'View', title: 'Space: Orbit Down' },
  orbitLeft: { menu: 'View', title: 'Space: Orbit Left' },
  orbitRight: { menu: 'View', title: 'Space: Orbit Right' },
  comeCloser: { menu: 'View', title: 'Space: Come Closer' },
  drawBack: { menu: 'View', title: 'Space: Draw Back' },
} as const satisfies Record<string, CommandInfo>;

export type SpaceCommand = keyof typeof SPACE_COMMANDS;

export const WORLD_COMMANDS = {
  showWorld: { menu: 'View', title: 'Show World' },
  playWorld: { menu: 'Run', title: 'Play or Pause the Recorded World' },
  actInWorld: { menu: 'Run', title: 'Act in the Agent’s Place' },
  disturbWorld: { menu: 'Run', title: 'Disturb the World' },
  ...SPACE_COMMANDS,
} as const satisfies Record<string, CommandInfo>;
