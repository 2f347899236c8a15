import './promise-with-resolvers.ts';
import { once } from 'node:events';
import { render } from 'ink';
import type { Seat } from '../actions/gates/seat.ts';
import { isBackAfterAbsence, noteLook } from '../store/last-look.ts';
import { liveReview } from './screens/breaks/live-review.ts';
import type { ScreenProps } from './screens/registry.ts';
import { App } from './shell/app.tsx';
import { announceInbox } from './shell/attention.ts';
import { Display } from './shell/display.ts';
import { LiveProject } from './shell/live-project.ts';
import { releaseMemory } from './shell/release-memory.ts';
import { Session } from './shell/session.ts';
import { painterFor } from './text/paint.ts';
import { loadTheme } from './theme.ts';

export interface ScreenOptions {
  theme?: string;
  /** Opens this gate in place of the board, and ends with it. */
  gate?: { name: string; props: ScreenProps };
}

/** Takes over the terminal until the person leaves. Returns what they decided. */
export async function runScreen(seat: Seat, { theme, gate }: ScreenOptions): Promise<string[]> {
  const paint = painterFor(loadTheme(theme));
  const live = new LiveProject(seat.workspace);
  const session = new Session(live, seat, gate !== undefined);
  // A gate shows nothing until git history has had its say.
  if (gate) await live.refresh();
  await session.open(gate?.name ?? 'board', gate?.props);
  if (!gate && isBackAfterAbsence(seat.workspace)) await session.open('morning');

  const display = new Display(process.stdout);
  const app = render(<App session={session} paint={paint} display={display} />, {
    stdout: display,
    alternateScreen: true,
    incrementalRendering: true,
    interactive: true,
    exitOnCtrlC: false,
    patchConsole: false,
    maxFps: 1000,
  });
  const quit = (): void => session.quit();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.once(signal, quit);
  process.stdin.on('end', quit).on('error', quit);
  const ended = once(session.ending.signal, 'abort');

  await app.waitUntilRenderFlush();
  const stopAnnouncing = gate ? () => {} : announceInbox(live);
  void session.attempt(() => live.start().then(() => setTimeout(releaseMemory, 500).unref()));
  try {
    await Promise.race([ended, app.waitUntilExit()]);
  } finally {
    session.quit();
    live.stop();
    stopAnnouncing();
    app.unmount();
    if (!gate) noteLook(live.workspace, live.state.overview, liveReview(session).state.breaks ?? undefined);
  }
  return session.decided;
}
