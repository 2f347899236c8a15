// Each test file gets a temporary folder, keys and git settings of its own.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ov-')));
writeFileSync(
  join(scratch, 'gitconfig'),
  '[user]\nname = overseer\nemail = overseer@example.invalid\n[init]\ndefaultBranch = main\n',
);
const inherited = process.env.TMPDIR;
for (const name of ['OVERSEE_TRUST', 'OVERSEE_AGENT', 'OVERSEE_THEME', 'NO_COLOR', 'FORCE_COLOR', 'VISUAL', 'TMUX'])
  delete process.env[name];
Object.assign(process.env, {
  TMPDIR: scratch,
  OVERSEE_HOME: join(scratch, 'home'),
  GIT_CONFIG_GLOBAL: join(scratch, 'gitconfig'),
  GIT_CONFIG_NOSYSTEM: '1',
  TZ: 'UTC',
  LC_ALL: 'C.UTF-8',
});

afterAll(async () => {
  if (inherited) process.env.TMPDIR = inherited;
  else delete process.env.TMPDIR;
  // A board whose terminal has just closed is still saving its cache, and rmSync's own retries list no folder again.
  await vi.waitFor(() => rmSync(scratch, { recursive: true, force: true }), { timeout: 10_000 });
});
