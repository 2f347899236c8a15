import '../../src/ui/promise-with-resolvers.ts';
import { stripVTControlCharacters } from 'node:util';
import { render } from 'ink-testing-library';
import { expect, onTestFinished, vi } from 'vitest';
import { App } from '../../src/ui/shell/app.tsx';
import { LiveProject } from '../../src/ui/shell/live-project.ts';
import { Session } from '../../src/ui/shell/session.ts';
import { painterFor } from '../../src/ui/text/paint.ts';
import { loadTheme } from '../../src/ui/theme.ts';
import type { Repo } from './repo.ts';
import { PATIENCE_MS } from './terminal.ts';

/** The app drawn into a string, for tests of what a frame holds. It is at most 100 columns wide. */
export async function openFrames(
  repo: Repo,
  { columns = 80, rows = 24, screen = 'board', props = {}, theme = loadTheme() } = {},
) {
  const live = new LiveProject(repo.workspace);
  const session = new Session(live, repo.seat());
  await live.refresh();
  await session.open(screen, props);
  const app = render(<App session={session} paint={painterFor(theme)} size={{ columns, rows }} />);
  onTestFinished(() => {
    live.stop();
    app.unmount();
  });
  const frame = () => stripVTControlCharacters(app.lastFrame() ?? '');
  const sees = (wanted: string | RegExp) =>
    vi.waitFor(() => expect(frame()).toMatch(wanted), { timeout: PATIENCE_MS, interval: 10 });
  return { session, frame, sees, painted: () => app.lastFrame() ?? '', press: (keys: string) => app.stdin.write(keys) };
}
