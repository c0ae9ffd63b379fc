/**
 * The drawings of particular worlds. Each is loaded when it is first shown.
 *
 * A picture is offered for any run whose world has what it draws, be that made of programs, a file or a device.
 * So an example that is edited beyond recognition just loses its picture, and keeps the general views.
 */
import { lazy, type ComponentType } from 'react';
import type { WorldOutline } from '../../engine/run/recording/world/queries.ts';
import type { Scene } from './scene.ts';

export interface PictureProps {
  readonly scene: Scene;
}

export interface Picture {
  readonly title: string;
  readonly fits: (world: WorldOutline) => boolean;
  /** It asks for the bodies and joints of a physical world, and nothing else. */
  readonly onlyBodies?: true;
  /** For a world whose labels mean nothing to one who looks at the picture. */
  readonly reword?: (words: string, scene: Scene) => string;
  readonly View: ComponentType<PictureProps>;
}

function has({ cells }: WorldOutline, thing: string, attribute: string): boolean {
  return cells.some((cell) => cell.thing === thing && cell.attribute === attribute);
}

/** The things of `test_mem` are named by the Masterplan. */
function testMemShows({ device, cells }: WorldOutline, attribute: string, without?: string): boolean {
  const shown = device === 'test_mem' ? cells.filter(({ isShown }) => isShown) : [];
  const isOther = (thing: string): boolean => shown.some((cell) => cell.thing === thing && cell.attribute === without);
  return shown.some((cell) => cell.attribute === attribute && !isOther(cell.thing));
}

export const PICTURES: Readonly<Record<string, Picture>> = {
  space: {
    title: 'Space',
    fits: ({ isPhysical }) => isPhysical,
    onlyBodies: true,
    View: lazy(() => import('./pictures/space.tsx')),
  },
  ferry: {
    title: 'Harbour',
    fits: (world) => has(world, 'ferry', 'berth') && has(world, 'van', 'location'),
    View: lazy(() => import('./pictures/ferry.tsx')),
  },
  crane: {
    title: 'Crane',
    fits: (world) => has(world, 'hook', 'bearing') && has(world, 'hook', 'height'),
    View: lazy(() => import('./pictures/crane.tsx')),
  },
  greenhouse: {
    title: 'Greenhouse',
    fits: (world) => has(world, 'tomatoes', 'moisture'),
    View: lazy(() => import('./pictures/greenhouse.tsx')),
  },
  pong: {
    title: 'Court',
    fits: (world) => has(world, 'ball', 'x') && has(world, 'ball', 'y') && has(world, 'paddle', 'y'),
    View: lazy(() => import('./pictures/pong.tsx')),
  },
  boxes: {
    title: 'Boxes',
    fits: (world) => has(world, 'lab', 'cylinder') && has(world, 'red', 'position') && has(world, 'blue', 'position'),
    View: lazy(() => import('./pictures/boxes.tsx')),
  },
  farm: {
    title: 'Farm',
    fits: (world) => has(world, 'farm', 'game') && has(world, 'nexi', 'place'),
    View: lazy(() => import('./pictures/farm.tsx')),
  },
  interview: {
    title: 'Table',
    fits: ({ device }) => device === 'interview',
    reword: (words, scene) =>
      words.replaceAll(/\bthing_\d+\b/g, (thing) => {
        const [color, shape] = [scene.word(thing, 'color'), scene.word(thing, 'shape')];
        return color && shape ? `${color} ${shape}` : thing;
      }),
    View: lazy(() => import('./pictures/interview.tsx')),
  },
  videoScreen: {
    title: 'Screen',
    fits: (world) => has(world, 'screen', 'size') && has(world, 'screen', 'lit'),
    View: lazy(() => import('./pictures/video-screen.tsx')),
  },
  ball: {
    title: 'Ball',
    fits: (world) => testMemShows(world, 'velocity_y', 'theta_y'),
    View: lazy(() => import('./pictures/ball.tsx')),
  },
  cartPole: {
    title: 'Cart-pole',
    fits: (world) => testMemShows(world, 'theta_y'),
    View: lazy(() => import('./pictures/cart-pole.tsx')),
  },
  paddle: {
    title: 'Paddle',
    fits: (world) => testMemShows(world, 'position') && world.commands.some(([name]) => name.startsWith('move_y_')),
    View: lazy(() => import('./pictures/paddle.tsx')),
  },
};
