/**
 * Answers a question about a large recording in a reader of its own, which ends with the answer.
 *
 * Why not plans and searches in steps that cannot be sliced, and that take seconds on a large run. In the shared reader
 * every panel would wait for them, and so would a request to cancel.
 */
import type { QueryRequest, ReaderApi } from '../../protocol/recordings.ts';
import { connect } from '../../protocol/rpc.ts';
import type { RunProcess } from '../runs/supervisor.ts';

/** A smaller recording is replayed in about the time that a process takes to start. */
const LARGE_BYTES = 100_000;

export function isWhyNot({ query, given: [question] }: QueryRequest): boolean {
  const kind: unknown = Reflect.get(Object(question), 'kind');
  return query === 'explain' && (kind === 'why-not' || kind === 'not-learned');
}

export class Aside {
  private process: RunProcess | undefined;
  private reader: ReaderApi;
  private isCancelled = false;

  constructor(
    private readonly request: QueryRequest,
    shared: ReaderApi,
    private readonly startProcess: () => RunProcess,
  ) {
    this.reader = shared;
  }

  async answer(): Promise<unknown> {
    const { request } = this;
    try {
      const { path, bytes } = await this.reader.readRecording(request.handle);
      if (this.isCancelled) throw new Error('it was cancelled');
      return await (bytes < LARGE_BYTES ? this.reader.queryRecording(request) : this.answerApart(path));
    } catch (error) {
      throw this.isCancelled ? new Error('it was cancelled') : error;
    } finally {
      this.process?.kill();
    }
  }

  async progress(): Promise<number | null> {
    return (await this.reader.queryProgress(this.request.ticket).catch(() => null)) ?? 0;
  }

  async cancel(): Promise<void> {
    this.isCancelled = true;
    if (this.process) this.process.kill();
    else await this.reader.cancelQuery(this.request.ticket);
  }

  private async answerApart(path: string): Promise<unknown> {
    this.process = this.startProcess();
    const reader = (this.reader = connect<ReaderApi, object>(this.process, {}));
    let open = await reader.openRecording(path);
    const { handle } = open;
    while (open.progress < 1) open = await reader.readRecording(handle);
    return reader.queryRecording({ ...this.request, handle }).finally(() => reader.closeRecording(handle));
  }
}
