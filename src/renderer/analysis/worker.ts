/** Compiles away from the window's thread, so that typing never waits. */
import { createBirpc } from 'birpc';
import { analyse, ask, errors, graph, prepare, words } from './analyse.ts';

createBirpc(
  { analyse, ask, errors, graph, prepare, words },
  {
    post: (message) => postMessage(message),
    on: (listener) => addEventListener('message', (event) => listener(event.data)),
  },
);
