/** The keys that hold while the picture of a physical world has the keyboard. */
import type { KeyboardEvent } from 'react';
import { findKey } from 'es-toolkit';
import type { SpaceCommand } from '../../protocol/world-commands.ts';

export const SPACE_KEYS: Readonly<Record<SpaceCommand, string>> = {
  walkForward: 'Up',
  walkBack: 'Down',
  turnLeft: 'Left',
  turnRight: 'Right',
  moveThingNorth: 'Alt+Up',
  moveThingSouth: 'Alt+Down',
  moveThingWest: 'Alt+Left',
  moveThingEast: 'Alt+Right',
  orbitUp: 'Shift+Up',
  orbitDown: 'Shift+Down',
  orbitLeft: 'Shift+Left',
  orbitRight: 'Shift+Right',
  comeCloser: '+',
  drawBack: '-',
};

export function spaceCommandOf({ key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent): SpaceCommand | undefined {
  if (ctrlKey || metaKey) return undefined;
  const modifier = shiftKey ? 'Shift+' : altKey ? 'Alt+' : '';
  const name = key.replace('Arrow', modifier).replace('=', '+');
  return findKey(SPACE_KEYS, (keys) => keys === name);
}
