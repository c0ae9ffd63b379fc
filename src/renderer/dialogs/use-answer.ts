import { useEffect, useState } from 'react';
import { attempt } from '../shell/notices.ts';

/** What `ask`, which must keep its identity, says about `folder`. Undefined until it has answered. */
export function useAnswer<Answer>(ask: (folder: string) => Promise<Answer>, folder: string): Answer | undefined {
  const [latest, setLatest] = useState<{ folder: string; answer: Answer | undefined }>();
  useEffect(() => {
    let isWanted = true;
    void attempt(`Cannot list ${folder}`, ask(folder)).then((answer) => isWanted && setLatest({ folder, answer }));
    return () => void (isWanted = false);
  }, [ask, folder]);
  return latest?.folder === folder ? latest.answer : undefined;
}
