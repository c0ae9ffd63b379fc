/** Takes up one design problem at a time, and runs the control schemas on it. */
import { DESIGN, type DesignSettings, type DesignState } from '../../language/faculties/design.ts';
import { isOver } from '../../terms/claim.ts';
import { BodySenses, type Sensed } from '../body.ts';
import type { Drive, Faculty, FacultyPart, FacultyPort } from '../faculty.ts';
import { ground } from './functions.ts';
import { Knowledge } from './knowledge.ts';
import type { Routine } from './motor.ts';
import { pictureOf, type DesignPicture } from './picture.ts';
import { Project } from './project.ts';
import { MOST_SURVEYS, SCHEMAS, type Schema } from './schemas.ts';

/** Schemas that take no time are chained up to this many in a frame. */
const MOST_FIRINGS = 50;
const FRAMES_BEFORE_WARNING = 5;

export const design: FacultyPart<DesignSettings, DesignState> = {
  descriptor: DESIGN,
  start: (port, settings, saved) => new Design(port, settings, new Knowledge(saved ?? [0, []])),
};

class Design implements Faculty<DesignState> {
  private readonly senses: BodySenses;
  private project: Project | undefined;
  private isWanted: boolean;
  /** The raisings that the project is to settle. */
  private drives: Drive[] = [];
  private fired: Schema | undefined;
  private routine: Routine | undefined;
  private numbFrames = 0;

  constructor(
    private readonly port: FacultyPort,
    private readonly settings: DesignSettings,
    private readonly knowledge: Knowledge,
  ) {
    this.senses = new BodySenses(port);
    this.isWanted = settings.drive === null;
    if (settings.drive)
      port.onDrive(settings.drive, (drive) => {
        this.drives.push(drive);
        this.isWanted = true;
      });
  }

  frame(): void {
    const now = this.senses.read();
    this.numbFrames = now ? 0 : this.numbFrames + 1;
    if (this.numbFrames === FRAMES_BEFORE_WARNING) {
      this.port.warn('no-body', 'design has no body to sense with. Load physics.replicode, and give it a world file.');
    }
    if (now && this.isWanted) this.work(now);
    for (const drive of this.drives) if (isOver(drive, this.port.nowUs)) drive.settle(false, []);
    this.drives = this.drives.filter((drive) => !isOver(drive, this.port.nowUs));
  }

  save(): DesignState {
    return this.knowledge.save();
  }

  picture(): DesignPicture {
    return pictureOf(this.settings, this.knowledge, this.project, this.fired);
  }

  stance(): string {
    const { project, fired, settings } = this;
    if (project === undefined) return 'It has not been set to work.';
    const open = project.given.filter((each) => !project.proof.shown.has(each)).map(({ name }) => name.label);
    const doing = project.result
      ? `It has ${project.result === 'done' ? 'finished' : 'given up'}`
      : `It is at "${fired?.name}"`;
    const lack = project.isProved ? '' : ` It has yet to show ${open.join(' and ')}.`;
    return `${doing}, after ${project.actions} of the ${settings.patience} actions that its patience allows.${lack}`;
  }

  private work(now: Sensed): void {
    if (this.project === undefined || this.project.result) {
      this.knowledge.leaveEnvironment();
      this.project = new Project(this.port, this.settings, this.knowledge, now);
    }
    const { project } = this;
    project.sense(now);
    for (let firings = 0; firings < MOST_FIRINGS && !project.result; firings++) {
      if (this.routine?.next().done === false) return;
      this.routine = this.fire(project);
    }
    if (project.result) this.conclude(project);
  }

  private fire(project: Project): Routine | undefined {
    // Nobody wants it any longer. An action is never broken off, so the hand is empty.
    if (this.settings.drive && this.drives.length === 0) project.result = 'given up';
    for (const schema of project.result ? [] : SCHEMAS) {
      this.port.spend(1);
      const act = schema.match(project);
      if (act === undefined) continue;
      this.fired = schema;
      return act() ?? undefined;
    }
    return undefined;
  }

  private conclude({ result, given, structure, proof, surveys }: Project): void {
    this.isWanted = false;
    for (const drive of this.drives.splice(0)) drive.settle(result === 'done', proof.evidence ?? []);
    const unseen = given.find((each) => !ground(each, structure));
    if (unseen === undefined || surveys < MOST_SURVEYS) return;
    const seen = structure.solids.map(({ name }) => name).join(', ') || 'nothing';
    this.port.warn(
      'thing-not-found',
      `design cannot find a thing that "${unseen.name.label}" speaks of. It has seen: ${seen}.`,
    );
  }
}
