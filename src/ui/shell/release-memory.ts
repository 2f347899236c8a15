/**
 * A pane may stay open for days, and V8 would hold on to the room that reading a project took. This gives it back.
 * The session is within this process: it opens no port.
 */
export async function releaseMemory(): Promise<void> {
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  session.disconnect();
}
