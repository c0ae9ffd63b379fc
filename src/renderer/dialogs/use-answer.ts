import { useEffect, useState } from 'react';
import { attempt } from '../shell/notices.ts';

/** What `ask`, which must keep its identity, says about `path`. Undefined until it has answered. */
export function useAnswer<Answer>(ask: (path: string) => Promise<Answer>, path: string): Answer | undefined {
  const [latest, setLatest] = useState<{ path: string; answer: Answer | undefined }>();
  useEffect(() => {
    let isWanted = true;
    void attempt(`Cannot read ${path}`, ask(path)).then((answer) => isWanted && setLatest({ path, answer }));
    return () => void (isWanted = false);
  }, [ask, path]);
  return latest?.path === path ? latest.answer : undefined;
}
