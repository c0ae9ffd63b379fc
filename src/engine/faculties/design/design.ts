/** Takes up one design problem at a time, and runs the control schemas on it. */
import { DESIGN, type DesignSettings, type DesignState } from '../../language/faculties/design.ts';
import { isOver } from '../../terms/claim.ts';
import { BodySenses, type Sensed } from '../body.ts';
import type { Drive, Faculty, FacultyPart, FacultyPort } from '../faculty.ts';
import { Knowledge } from './knowledge.ts';
import type { Routine } from './motor.ts';
import { pictureOf, type DesignPicture } from './picture.ts';
import { Project } from './project.ts';
import { MOST_SURVEYS, SCHEMAS, type Schema } from './schemas.ts';
import { progressOf, wordsForUnseen } from './words.ts';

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
    return this.project ? `It ${progressOf(this.project, this.fired)}` : 'It has not been set to work.';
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

  private conclude(project: Project): void {
    const { result, proof, surveys } = project;
    this.isWanted = false;
    for (const drive of this.drives.splice(0)) drive.settle(result === 'done', proof.evidence ?? []);
    if (result === 'done') return;
    const unseen = surveys < MOST_SURVEYS ? undefined : wordsForUnseen(project);
    if (unseen) this.port.warn('thing-not-found', unseen);
    // With a drive, the outcome of that says so.
    else if (this.settings.drive === null) this.port.warn('gave-up', `design ${progressOf(project, this.fired)}`);
  }
}
