/** What the humans do, phase by phase, and the umpire's count of what the agent really did. Each `yield` is a frame. */
import { FULL_STOP, type Actor, type Phase } from './names.ts';
import { drawFrom, type Hand, type Table, type Thing } from './table.ts';
import { isDone, keyOf, openTasks, placeOf, understand, wordsFor, workOn, type Task } from './tasks.ts';
import { Voice } from './voice.ts';

/** The setting `scenario`: the most seconds of babbling, and the number of requests in each later phase. */
export const USUAL_SCENARIO = { babbling: 20, watching: 3, answering: 20, asking: 5 };
export type Scenario = Readonly<typeof USUAL_SCENARIO>;

type Frames<Result = void> = Generator<void, Result, void>;
type Role = 'explorer' | 'observer' | 'interviewer' | 'interviewee';

const ROLES: Readonly<Record<Phase, Readonly<Record<Actor, Role>>>> = {
  babbling: { self: 'explorer', anna: 'observer', ben: 'observer' },
  watching: { self: 'observer', anna: 'interviewer', ben: 'interviewee' },
  answering: { self: 'interviewee', anna: 'interviewer', ben: 'observer' },
  asking: { self: 'interviewer', anna: 'observer', ben: 'interviewee' },
  yours: { self: 'interviewee', anna: 'observer', ben: 'observer' },
};

/** In seconds. `begin` is the paper's bound on response times. */
const PATIENCE = { stillness: 2, begin: 5, finish: 10, question: 10, thanks: 2 };
const THANKS = ['thank', 'you'];

export class Session {
  phase: Phase = 'babbling';
  readonly voices: Readonly<Record<Actor, Voice>> = { self: new Voice(), anna: new Voice(), ben: new Voice() };
  /** Anna's requests to the agent, those that it began in time and finished, and its own that it saw through. */
  readonly score = { requested: 0, carried_out: 0, conducted: 0 };
  /** How often the agent has used its hand. */
  movements = 0;
  /** What the user wants Anna to say next, and where to point. */
  readonly user: { words?: readonly string[] | undefined; place?: string | undefined } = {};
  private isRelaying = false;
  private topic: Thing | undefined;
  private readonly asked = new Set<string>();

  constructor(
    private readonly table: Table,
    private readonly random: () => number,
    private readonly framesPerSecond: number,
  ) {}

  roleOf(actor: Actor): Role {
    return actor === 'anna' && this.isRelaying ? 'interviewer' : ROLES[this.phase][actor];
  }

  *play({ babbling, watching, answering, asking }: Scenario): Frames<never> {
    yield* this.babble(babbling);
    yield* this.enter('watching');
    for (let i = 0; i < watching; i++) yield* this.showRequest();
    yield* this.enter('answering');
    for (let i = 0; i < answering; i++) yield* this.testRequest();
    yield* this.enter('asking');
    for (let i = 0; i < asking && (yield* this.obeyAgent());) i++;
    yield* this.enter('yours');
    for (;;) yield* this.relayUser();
  }

  /** Until the agent keeps still. */
  private *babble(seconds: number): Frames {
    let [seen, still] = [0, 0];
    yield* this.within(seconds, () => {
      still = this.movements > seen ? 0 : still + 1;
      seen = this.movements;
      return still > PATIENCE.stillness * this.framesPerSecond;
    });
  }

  /** The table is tidied a frame after the last command, which so does not seem to have done that. */
  private *enter(phase: Phase): Frames {
    this.phase = phase;
    yield;
    yield;
    for (const hand of Object.values(this.table.hands)) this.table.withdraw(hand);
    yield;
  }

  private *showRequest(): Frames {
    const task = yield* this.request(this.table.hands.ben);
    if (yield* this.benDoes(task)) yield* this.annaSays(THANKS);
  }

  private *testRequest(): Frames {
    if (this.user.words) yield* this.relayUser();
    const task = yield* this.request(this.table.hands.self);
    this.score.requested++;
    if (!(yield* this.agentDoes(task))) return;
    this.score.carried_out++;
    yield* this.annaSays(THANKS);
  }

  /** Anna speaks for the user, and thanks for what is done. */
  private *relayUser(): Frames {
    const { user, table } = this;
    const { words } = user;
    if (words === undefined) return yield;
    const place = table.freePlaces.find((free) => free === user.place);
    user.words = undefined;
    if (words.includes('there')) user.place = undefined;
    this.isRelaying = true;
    yield* this.annaSays(words, place);
    const task = this.heard('anna');
    if (task && (yield* this.agentDoes(task))) yield* this.annaSays(THANKS);
    yield;
    this.isRelaying = false;
  }

  /** @returns whether the agent asked anything */
  private *obeyAgent(): Frames<boolean> {
    const found: { task?: Task | undefined } = {};
    yield* this.within(PATIENCE.question, () => (found.task = this.heard('self')) !== undefined);
    if (found.task === undefined) return false;
    const isNew = !isDone(found.task, this.table.hands.ben);
    yield;
    if (!(yield* this.benDoes(found.task))) return true;
    // Thanks that came before the deed do not count.
    this.voices.self.finished();
    const isThanks = (): boolean => this.voices.self.finished()?.words.join() === THANKS.join();
    if ((yield* this.within(PATIENCE.thanks, isThanks)) && isNew) this.score.conducted++;
    return true;
  }

  /** One that has not been made before, while there is any. The verb is drawn first, or nearly all would be "put". */
  private *request(hand: Hand): Frames<Task> {
    const open = openTasks(this.table, hand);
    const unseen = open.filter((task) => !this.asked.has(keyOf(task)));
    const tasks = unseen.length > 0 ? unseen : open;
    const verb = drawFrom(['put', ...new Set(tasks.map((task) => task.verb))], this.random);
    const task =
      drawFrom(
        tasks.filter((each) => each.verb === verb),
        this.random,
      ) ?? tasks[0]!;
    this.asked.add(keyOf(task));
    yield* this.annaSays(wordsFor(task, this.topic), placeOf(task));
    this.topic = task.thing;
    return task;
  }

  private heard(speaker: Actor): Task | undefined {
    const sentence = this.voices[speaker].finished();
    const task = sentence && understand(sentence, this.table, this.topic);
    this.topic = task?.thing ?? this.topic;
    return task;
  }

  private *annaSays(words: readonly string[], place?: string): Frames {
    for (const word of [...words, FULL_STOP]) {
      this.voices.anna.say(word);
      if (word === 'there' && place !== undefined) this.voices.anna.pointAt(place);
      yield;
    }
  }

  private benDoes(task: Task): Frames<boolean> {
    const hand = this.table.hands.ben;
    return this.within(PATIENCE.finish, () => isDone(task, hand) || (workOn(task, this.table, hand), false));
  }

  private *agentDoes(task: Task): Frames<boolean> {
    const { movements, table } = this;
    // It may have begun in the frame of the full stop.
    const isUnderWay = (): boolean => this.movements > movements || isDone(task, table.hands.self);
    return (
      (yield* this.within(PATIENCE.begin, isUnderWay)) &&
      (yield* this.within(PATIENCE.finish, () => isDone(task, table.hands.self)))
    );
  }

  /** @returns whether it came about in time */
  private *within(seconds: number, hasCome: () => boolean): Frames<boolean> {
    for (let frame = 0; frame < seconds * this.framesPerSecond; frame++) {
      if (hasCome()) return true;
      yield;
    }
    return false;
  }
}
