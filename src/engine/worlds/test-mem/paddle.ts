import { lookUp, type WorldKind } from './world.ts';

const LAST_PLACE = 9;
/** The share of a frame that a move takes. */
const MOVE_TIME = 0.4;
const BABBLES_UNTIL_US = 3_700_000;

/** A paddle at one of the places `y0` to `y9`. At first it suggests commands that walk it from end to end and back. */
export const paddle: WorldKind = {
  commands: ['move_y_plus', 'move_y_minus'],
  wake(port, object) {
    const position = port.labelled('position');
    const places = lookUp(
      port,
      Array.from({ length: LAST_PLACE + 1 }, (_, i) => `y${i}`),
    );
    if (!position || !places) return undefined;
    let [place, babbleStep] = [0, 0];
    let move: { to: number; dueUs: number } | undefined;
    const babble = (): void => {
      babbleStep = place === 0 || place === LAST_PLACE ? place + 1 : (babbleStep + 1) % (2 * LAST_PLACE);
      const command = port.command(babbleStep < LAST_PLACE ? 'move_y_plus' : 'move_y_minus', [object]);
      port.suggest(command, port.nowUs + port.frameUs + port.commandOffsetUs, port.nowUs + 2 * port.frameUs);
    };
    return {
      tick() {
        if (move && move.dueUs <= port.nowUs) [place, move] = [move.to, undefined];
        port.sense(object, position, places[place] ?? null);
        if (port.nowUs < BABBLES_UNTIL_US) babble();
      },
      obey(name, _, command) {
        if (move) return undefined;
        const to = place + (name === 'move_y_plus' ? 1 : -1);
        if (to >= 0 && to <= LAST_PLACE) move = { to, dueUs: port.nowUs + MOVE_TIME * port.frameUs };
        return command;
      },
      get state() {
        return { position: `y${place}` };
      },
      disturb(_, value) {
        const to = places.findIndex(({ label }) => label === value);
        if (to < 0) return `one of y0 to y${LAST_PLACE}`;
        [place, move] = [to, undefined];
        return undefined;
      },
    };
  },
};
