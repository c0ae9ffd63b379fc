/** Drags learned states and models to where they are to be promoted. It goes on outside React, a frame at a time. */
import './drag.css';
import { countOf } from '../shell/words.ts';
import { dropTargetAt, type DropTarget } from './drop-target.ts';
import { promoteLearned } from './promote.tsx';

type Press = Pick<PointerEvent, 'button' | 'clientX' | 'clientY'>;

/** A press that moves less than this is a click. */
const LEAST_DISTANCE = 6;
const LABEL_GAP = 14;

/** Call it when the pointer goes down on what has these learned `names`. Escape calls the drag off. */
export function startLearnedDrag({ button, clientX, clientY }: Press, names: readonly string[]): void {
  if (button !== 0 || names.length === 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let marks: DragMarks | undefined;
  const end = (): void => {
    listening.abort();
    marks?.remove();
  };
  const move = ({ clientX: x, clientY: y }: PointerEvent): void => {
    if (Math.hypot(x - clientX, y - clientY) >= LEAST_DISTANCE) marks ??= new DragMarks(names);
    marks?.show(x, y, dropTargetAt(x, y));
  };
  const drop = ({ clientX: x, clientY: y }: PointerEvent): void => {
    end();
    const target = marks && dropTargetAt(x, y);
    if (target) void promoteLearned(names, target.destination);
  };
  addEventListener('pointermove', move, options);
  addEventListener('pointerup', drop, options);
  addEventListener('pointercancel', end, options);
  addEventListener('keydown', ({ key }) => key === 'Escape' && end(), options);
}

/** The label at the pointer, and the mark on what would take the drop. */
class DragMarks {
  private readonly label = Object.assign(document.createElement('div'), { className: 'drag-label' });
  private readonly mark = Object.assign(document.createElement('div'), { className: 'drop-mark' });
  private readonly subject: string;

  constructor(names: readonly string[]) {
    this.subject = names.length === 1 ? names.join('') : countOf(names.length, 'definition');
    document.body.append(this.mark, this.label);
  }

  show(x: number, y: number, target: DropTarget | undefined): void {
    const { label, mark } = this;
    label.textContent = `${this.subject}\n${target ? `Promote ${target.words}` : 'Drop on the editor, a file or the graph'}`;
    const left = Math.min(x + LABEL_GAP, innerWidth - label.offsetWidth);
    label.style.translate = `${left}px ${Math.min(y + LABEL_GAP, innerHeight - label.offsetHeight)}px`;
    mark.hidden = target === undefined;
    if (target === undefined) return;
    const { box } = target;
    Object.assign(mark.style, {
      translate: `${box.x}px ${box.y}px`,
      width: `${box.width}px`,
      height: `${box.height}px`,
    });
  }

  remove(): void {
    this.label.remove();
    this.mark.remove();
  }
}
