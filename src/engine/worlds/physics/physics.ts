/**
 * Rigid bodies for a world file. The rules and the simulation meet only in the world's state: the rules say what a thing
 * is and what an actor does, and the simulation says where that leads.
 *
 * Invariant: the same sources, seed and input log give the same trace. Rapier's deterministic build is stepped by whole
 * frames, and is given its bodies in the order of the state. Guarded by physics.test.ts.
 */
import { init } from '@dimforge/rapier3d-deterministic-compat';
import { physicalFault } from '../../language/world/physical.ts';
import type { ObjectValue, Value } from '../../terms/value.ts';
import type { Mechanise } from '../file/file-world.ts';
import type { Mechanics, Stage } from '../file/stage.ts';
import { Attributes } from './attributes.ts';
import { Scene } from './scene.ts';
import { Senses } from './senses.ts';

export async function loadPhysics(): Promise<Mechanise> {
  await init();
  return (stage) => new Physics(stage);
}

class Physics implements Mechanics {
  private changes = new Map<ObjectValue, Set<string>>();
  /** While the changes of the state are the simulation's own. */
  private isWriting = false;
  /** Made at the first frame, when the Masterplan's labels exist. */
  private parts: { attributes: Attributes; scene: Scene; senses: Senses } | undefined;

  constructor(private readonly stage: Stage) {}

  faultOf(thing: ObjectValue, attribute: string, value: Value): string | undefined {
    if (attribute === 'shape' || attribute === 'joint') this.start().attributes.sites.set(thing, this.stage.site);
    return physicalFault(attribute, value);
  }

  changed(thing: ObjectValue, attribute: string): void {
    if (!this.isWriting) this.changes.set(thing, (this.changes.get(thing) ?? new Set<string>()).add(attribute));
  }

  step(): void {
    this.settle();
    this.write(() => this.start().scene.step(this.stage.port.frameUs));
  }

  settle(): void {
    const { changes } = this;
    if (changes.size === 0) return;
    this.changes = new Map();
    this.write(() => this.start().scene.follow(changes));
  }

  sense(): void {
    this.write(() => this.start().senses.sense());
  }

  /** A run that is dropped before its end leaves this to the finalisers of Rapier's bindings. */
  end(): void {
    this.parts?.scene.free();
    this.parts = undefined;
  }

  private start(): NonNullable<Physics['parts']> {
    if (this.parts) return this.parts;
    const attributes = new Attributes(this.stage);
    const scene = new Scene(attributes);
    return (this.parts = { attributes, scene, senses: new Senses(scene, attributes) });
  }

  private write(work: () => void): void {
    this.isWriting = true;
    work();
    this.stage.commit();
    this.isWriting = false;
  }
}
