/** The world of the AERA paper's interview: a table, things, hands, pointing and speech, sensed in every frame. */
import type { Device, DevicePort } from '../../executive/device.ts';
import { RunError } from '../../executive/reporter.ts';
import type { Settings } from '../../settings/settings.ts';
import { printValue } from '../../terms/print.ts';
import { SECOND_US } from '../../terms/time.ts';
import { membersOf, type Expression, type ObjectValue, type Value } from '../../terms/value.ts';
import type { Shown } from '../../trace/shown.ts';
import { ACTORS, PLACES } from './names.ts';
import { Session, USUAL_SCENARIO } from './session.ts';
import { Table } from './table.ts';
import { wordsIn } from './tasks.ts';

const MOST_WORDS = 12;
const LONGEST_SENTENCE = 200;

export function interview(port: DevicePort, { scenario }: Settings): Device {
  return new Interview(port, scenario);
}

class Interview implements Device {
  private readonly table: Table;
  private readonly session: Session;
  private readonly frames: Iterator<void>;
  /** What the agent has answered to the latest sentence. */
  private replies: string[] = [];
  private readonly announced = new Map<string, number>();

  constructor(
    private readonly port: DevicePort,
    private readonly scenario: Settings['scenario'],
  ) {
    const random = (): number => port.random();
    this.table = new Table(random);
    this.session = new Session(this.table, random, SECOND_US / port.frameUs);
    this.frames = this.play();
  }

  tick(): void {
    this.frames.next();
    this.senseTable();
    this.senseActors();
    this.announceScore();
    if (this.port.isWatched) this.showRest();
    for (const voice of Object.values(this.session.voices)) voice.fallSilent();
  }

  eject(command: Expression): Expression | undefined {
    const name = printValue(command.members[0] ?? null);
    const args = membersOf(command.members[1]).map(wordOf);
    return this.moveHand(name, args) || this.communicate(name, args) ? command : undefined;
  }

  disturb(label: string, attribute: string, value: Shown): string | undefined {
    const thing = this.table.things.find((each) => each.label === label);
    const place = this.table.freePlaces.find((free) => free === value);
    if (label === 'user' && attribute === 'sentence') return this.takeSentence(value);
    if (!(thing ? attribute === 'position' : label === 'user' && attribute === 'pointing'))
      return "You can change a thing's position, and the sentence and pointing of the user.";
    if (place === undefined) return `Choose a free place: ${this.table.freePlaces.join(', ')}.`;
    if (thing && this.table.isHeld(thing)) return `The ${thing.color} ${thing.shape} is in somebody's hand.`;
    if (thing) this.table.put(thing, place);
    else this.session.user.place = place;
    this.port.show(label, attribute, place);
    return undefined;
  }

  private *play(): Generator<void> {
    const unknown = Object.keys(this.scenario).find((name) => !Object.hasOwn(USUAL_SCENARIO, name));
    if (unknown !== undefined) {
      const names = Object.keys(USUAL_SCENARIO).join(', ');
      throw new RunError(
        'unknown-scenario',
        0,
        `The setting scenario names "${unknown}", but this world reads only ${names}.`,
      );
    }
    yield* this.session.play({ ...USUAL_SCENARIO, ...this.scenario });
  }

  private moveHand(name: string, [label, place = '']: readonly string[]): boolean {
    const { table, session } = this;
    const hand = table.hands.self;
    if (label !== hand.label) return false;
    if (name === 'move_hand' && PLACES.includes(place)) table.move(hand, place);
    else if (name === 'grab_hand') table.grab(hand);
    else if (name === 'release_hand') table.release(hand);
    else return false;
    session.movements++;
    return true;
  }

  private communicate(name: string, args: readonly string[]): boolean {
    const voice = this.session.voices.self;
    const [first] = args;
    if (first === undefined) return false;
    if (name === 'speak' && voice.word === undefined) voice.say(first);
    else if (name === 'point_at' && PLACES.includes(first)) voice.pointAt(first);
    else if (name === 'reply') this.replies = [...this.replies.slice(-MOST_WORDS), `${args.join(' ')}.`];
    else return false;
    return true;
  }

  private takeSentence(value: Shown): string | undefined {
    const words = typeof value === 'string' && value.length <= LONGEST_SENTENCE ? wordsIn(value) : [];
    if (words.length === 0 || words.length > MOST_WORDS)
      return `Say 1 to ${MOST_WORDS} words, such as "put the blue cube there".`;
    this.session.user.words = words;
    this.replies = [];
    this.port.show('user', 'sentence', words.join(' '));
    return undefined;
  }

  private senseTable(): void {
    for (const { label, color, shape, place } of this.table.things) {
      this.see(label, 'color', color);
      this.see(label, 'shape', shape);
      this.see(label, 'position', place);
    }
    for (const { label, place, load } of Object.values(this.table.hands)) {
      this.see(label, 'position', place);
      this.see(label, 'attachment', load?.label ?? 'nothing');
    }
    // The interviewer's eye falls on a free place.
    if (this.session.phase === 'asking') this.see('table', 'vacancy', this.table.freePlaces[0] ?? 'nothing');
  }

  private senseActors(): void {
    const { port, session } = this;
    for (const actor of ACTORS) {
      const { word, pointing } = session.voices[actor];
      this.see(actor, 'role', session.roleOf(actor));
      if (pointing !== undefined) this.sense(actor, 'pointing', this.named(pointing));
      if (word !== undefined) this.sense(actor, 'says', word);
      port.show(actor, 'pointing', pointing ?? null);
      port.show(actor, 'says', word ?? null);
    }
  }

  /** Each count is called out once, after the deed. */
  private announceScore(): void {
    for (const [name, count] of Object.entries(this.session.score)) {
      if (count > (this.announced.get(name) ?? 0)) this.sense('umpire', name, count);
      this.announced.set(name, count);
      this.port.show('umpire', name, count);
    }
  }

  private showRest(): void {
    const { port } = this;
    const { phase, user, voices } = this.session;
    port.show('umpire', 'phase', phase);
    for (const actor of ACTORS) port.show(actor, 'sentence', voices[actor].sentence.words.join(' ') || null);
    port.show('self', 'reply', this.replies.join(' ') || null);
    port.show('user', 'sentence', user.words?.join(' ') ?? '');
    port.show('user', 'pointing', user.place ?? '');
  }

  private see(thing: string, attribute: string, value: string): void {
    this.sense(thing, attribute, this.named(value));
    this.port.show(thing, attribute, value);
  }

  private sense(thing: string, attribute: string, value: Value): void {
    this.port.sense(this.named(thing), this.named(attribute), value);
  }

  private named(label: string): ObjectValue {
    const object = this.port.labelled(label);
    if (object) return object;
    throw new RunError(
      'missing-label',
      0,
      `The interview world reports "${label}", which the Masterplan does not define.`,
    );
  }
}

function wordOf(argument: Value): string {
  return typeof argument === 'string' ? argument : printValue(argument);
}
