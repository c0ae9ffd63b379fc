export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    // Another user's process is there, but takes no signal.
    return error instanceof Error && 'code' in error && error.code === 'EPERM';
  }
}
