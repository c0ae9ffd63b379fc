import { once } from 'es-toolkit';
import type { ReaderApi } from '../../protocol/recordings.ts';

/** What makes a run process a reader. The code is loaded at the first call, so a process that runs pays nothing. */
export function readerApi(): ReaderApi {
  const reader = once(async () => new (await import('./reader.ts')).Reader());
  return {
    listRecordings: async (folder) => (await reader()).listRecordings(folder),
    openRecording: async (path) => (await reader()).openRecording(path),
    readRecording: async (handle) => (await reader()).readRecording(handle),
    closeRecording: async (handle) => (await reader()).closeRecording(handle),
    recordedSources: async (handle) => (await reader()).recordedSources(handle),
    queryRecording: async (request) => (await reader()).queryRecording(request),
    exportRecording: async (request) => (await reader()).exportRecording(request),
    queryProgress: async (ticket) => (await reader()).queryProgress(ticket),
    cancelQuery: async (ticket) => (await reader()).cancelQuery(ticket),
    saveRecording: async (path, to) => (await reader()).saveRecording(path, to),
    deleteRecording: async (path) => (await reader()).deleteRecording(path),
    sealRecording: async (path, ending) => (await reader()).sealRecording(path, ending),
    pruneRecordings: async (...limits) => (await reader()).pruneRecordings(...limits),
  };
}
