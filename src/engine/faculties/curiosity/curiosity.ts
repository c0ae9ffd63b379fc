/** Gives one command at a time, sees what comes of it, and chooses the next by that. */
import { CURIOSITY, type CuriositySettings, type CuriosityState } from '../../language/faculties/curiosity.ts';
import { equalValues } from '../../terms/equality.ts';
import { hasRole, membersOf, partsOf, Wildcard, type Value } from '../../terms/value.ts';
import type { Faculty, FacultyPart, FacultyPort, Heard } from '../faculty.ts';
import { pick } from '../pick.ts';
import { say } from '../say.ts';
import { Chooser, type Choice } from './chooser.ts';
import { circumstancesOf, type Circumstances } from './circumstances.ts';
import { Experience } from './experience.ts';
import { commandOf, drawOption, type Option } from './options.ts';
import { pictureOf, type CuriosityPicture, type Mood } from './picture.ts';
import { Senses, type News } from './senses.ts';

/** A command whose effect is awaited, whoever gave it. */
interface Trial {
  /** Absent for a command that is not among its own, and if two came together. */
  circumstances: Circumstances | undefined;
  /** Its own, until that has been carried out. */
  unsent: string | undefined;
  framesLeft: number;
  hadEffect: boolean;
  readonly surprising: string[];
}

/** How long it watches at first, and when a reading keeps surprising it, to see what changes with no command. */
const FRAMES_AT_REST = 3;
const SURPRISES_BEFORE_REST = 3;
/** A new drive has this long to come up with a command. */
const FRAMES_FOR_DRIVE = 2;
const UNSENT_BEFORE_WARNING = 20;

export const curiosity: FacultyPart<CuriositySettings, CuriosityState> = {
  descriptor: CURIOSITY,
  start: (port, settings, saved) => new Curiosity(port, settings, saved ?? [[], []]),
};

class Curiosity implements Faculty<CuriosityState> {
  private readonly senses: Senses;
  private readonly experience: Experience;
  private readonly chooser: Chooser;
  private mood: Mood = 'waiting';
  private trial: Trial | undefined;
  private last: CuriosityPicture['last'] = null;
  private given = 0;
  private carriedOut = 0;
  private givenUs = 0;
  private restLeft = FRAMES_AT_REST;
  private yieldsUntilUs = 0;
  /** Whether anything has happened since it last found nothing to try. */
  private hasNews = true;
  private readonly surprisesBy = new Map<string, number>();
  /** When each drive was last raised. */
  private readonly drives = new WeakMap<object, number>();

  constructor(
    private readonly port: FacultyPort,
    private readonly settings: CuriositySettings,
    [circumstances, restless]: CuriosityState,
  ) {
    this.senses = new Senses(port, restless);
    this.experience = new Experience(settings, circumstances);
    this.chooser = new Chooser(port, settings.commands, this.senses, this.experience);
    const anyCommand = port.make('cmd', Wildcard.ONE, Wildcard.ONE);
    port.on('fact', anyCommand, ({ negated, payload }) => (negated ? undefined : this.hearCommand(payload)));
    port.on('goal', Wildcard.ONE, (goal) => this.hearGoal(goal));
  }

  frame(): void {
    this.follow(this.senses.look(this.trial === undefined));
    this.checkSending();
    this.mood = this.trial ? this.mood : this.act();
  }

  save(): CuriosityState {
    const { entries } = this.experience;
    return [
      entries.map((each) => [each.command, each.name, each.tries, each.streak, each.surprises, each.effects]),
      this.senses.restless,
    ];
  }

  picture(): CuriosityPicture {
    const { mood, given, last } = this;
    const names = this.settings.commands.map(({ command }) => say(command.members[0]));
    return { mood, given, last, ...pictureOf(this.experience, names, this.senses.restless) };
  }

  private act(): Mood {
    const { port, settings } = this;
    if (settings.until.us > 0 && port.nowUs >= settings.until.us) return 'finished';
    if (this.restLeft-- > 0) return 'watching';
    if (port.nowUs < settings.from.us) return 'waiting';
    if (port.nowUs < this.yieldsUntilUs) return 'yielding';
    if (settings.strategy === 'random') return (this.giveAny('It was drawn by lot.'), 'babbling');
    const choice = this.hasNews ? this.chooser.choose() : undefined;
    this.hasNews = false;
    if (choice) return (this.give(choice.option, reasonFor(choice)), 'exploring');
    const isDue = settings.recheck.us > 0 && port.nowUs >= this.givenUs + settings.recheck.us;
    if (isDue) this.giveAny('It checks that the world is as it was.');
    return 'quiet';
  }

  private giveAny(reason: string): void {
    const { random } = this.port;
    this.give(drawOption(pick(this.settings.commands, random), random), reason);
  }

  private give(option: Option, reason: string): void {
    const command = commandOf(option);
    const grounds = option.args.flatMap((arg) => this.senses.scene.about(arg)).flatMap(({ fact }) => fact ?? []);
    this.port.command(command, grounds);
    this.last = { command: say(command), reason };
    this.given++;
    this.givenUs = this.port.nowUs;
    this.open(option, say(command.members[0]));
  }

  private open(option: Option | undefined, unsent?: string): void {
    const { scene, changeable } = this.senses;
    const circumstances = option && circumstancesOf(option, scene, changeable);
    this.trial = { circumstances, unsent, framesLeft: this.settings.wait, hadEffect: false, surprising: [] };
  }

  /** What a plan or the user does is as good a try as its own. */
  private hearCommand(command: Value): void {
    const [name = null, args] = partsOf(command);
    const { trial } = this;
    if (trial?.unsent === say(name)) {
      trial.unsent = undefined;
      this.carriedOut++;
      return;
    }
    const lever = this.settings.commands.find((each) => equalValues(each.command.members[0] ?? null, name));
    this.open(lever && !trial ? { lever, args: membersOf(args) } : undefined);
  }

  /** A drive that has no plan must not keep it from learning what a plan would need. */
  private hearGoal({ payload, beforeUs }: Heard): void {
    const { nowUs, frameUs } = this.port;
    const holdBack = (forUs: number): void => void (this.yieldsUntilUs = Math.max(this.yieldsUntilUs, nowUs + forUs));
    if (hasRole(payload, 'cmd')) holdBack(this.settings.yield.us);
    if (!hasRole(payload, 'ent')) return;
    if ((this.drives.get(payload) ?? -1) < nowUs) holdBack(FRAMES_FOR_DRIVE * frameUs);
    this.drives.set(payload, beforeUs + FRAMES_FOR_DRIVE * frameUs);
  }

  private follow({ changed, surprising }: News): void {
    const { trial } = this;
    this.hasNews ||= trial !== undefined || changed.length > 0;
    if (trial === undefined) return;
    trial.hadEffect ||= changed.length > 0;
    trial.surprising.push(...surprising);
    if (--trial.framesLeft > 0) return;
    this.trial = undefined;
    if (trial.circumstances) this.experience.record(trial.circumstances, trial.hadEffect, trial.surprising.length > 0);
    for (const name of trial.surprising) this.suspect(name);
  }

  /** The first few may well be refused. */
  private checkSending(): void {
    const hasTriedEnough = this.given >= UNSENT_BEFORE_WARNING || (this.mood === 'quiet' && this.given > 0);
    if (!hasTriedEnough || this.carriedOut > 0 || this.trial) return;
    const advice = 'Add a program that sends the commands of goals, and check their names and arguments.';
    this.port.warn('command-not-sent', `None of the commands that curiosity asks for is carried out. ${advice}`);
  }

  private suspect(reading: string): void {
    const count = (this.surprisesBy.get(reading) ?? 0) + 1;
    this.surprisesBy.set(reading, count % SURPRISES_BEFORE_REST);
    if (count === SURPRISES_BEFORE_REST && this.settings.strategy === 'curious') this.restLeft = FRAMES_AT_REST;
  }
}

function reasonFor({ interest: { command, name, standing }, isOnTheWay }: Choice): string {
  return isOnTheWay ? `It leads to where ${command} is ${standing}: ${name}.` : `It is ${standing} here: ${name}.`;
}
