import { createElement, lazy, Suspense, useRef, type ComponentType, type ReactNode } from 'react';
import { useCursor } from '../recording/cursor.ts';
import { useQuery } from '../recording/use-query.ts';

type View = ComponentType<{ picture: unknown }>;

/** A picture has come through the recording as JSON, from the faculty that the view is registered for. */
function viewOf<Picture>(load: () => Promise<ComponentType<{ picture: Picture }>>): View {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  return lazy(async () => ({ default: (await load()) as View }));
}

/** By the faculty's name. */
const VIEWS: ReadonlyMap<string, View> = new Map([
  ['concepts', viewOf(async () => (await import('./concepts-view.tsx')).ConceptsView)],
  ['context-memory', viewOf(async () => (await import('./context-memory-view.tsx')).ContextMemoryView)],
  ['curiosity', viewOf(async () => (await import('./curiosity-view.tsx')).CuriosityView)],
  ['design', viewOf(async () => (await import('./design-view.tsx')).DesignView)],
  ['timelines', viewOf(async () => (await import('./timelines-view.tsx')).TimelinesView)],
]);

/** The faculty with this label, as it stood at the time cursor. */
export function FacultyView({ label }: { label: string }): ReactNode {
  const section = useRef<HTMLElement>(null);
  const { data } = useQuery(section, 'pictureAt', [label, useCursor(({ atUs }) => atUs)]);
  const view = data ? VIEWS.get(data.faculty) : undefined;
  return (
    <section ref={section} className="faculty" aria-label={`${label} at the time cursor`}>
      {data && view ? (
        <Suspense>{createElement(view, { picture: data.picture })}</Suspense>
      ) : (
        <p className="muted">Run the Masterplan, or move the time cursor on, to see this faculty at work.</p>
      )}
    </section>
  );
}
