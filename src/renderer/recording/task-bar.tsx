import type { ReactNode } from 'react';
import { cancelTask, useTask } from './tasks.ts';

export function TaskBar(): ReactNode {
  const task = useTask((state) => state.task);
  if (task === null) return null;
  return (
    <div className="recording-bar recording-task">
      <span>{task.title}</span>
      <progress aria-label={task.title} value={task.progress} />
      <button type="button" className="button outlined" onClick={cancelTask}>
        Cancel
      </button>
    </div>
  );
}
