import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { expect } from 'vitest';
import { standIns } from '../agents/support.ts';
import { BIN, type Repo } from '../support/repo.ts';

/** A PATH with this oversee, scripted agent clients and these scripts, from which no real client can be reached. */
export function pathWith(scripts: Record<string, string> = {}, agent = ':') {
  const { folder } = standIns(agent);
  for (const [name, script] of Object.entries({ oversee: `exec '${process.execPath}' '${BIN}' "$@"`, ...scripts })) {
    folder.write({ [name]: `#!/bin/sh\n${script}\n` });
    chmodSync(folder.path(name), 0o755);
  }
  return folder.dir;
}

/** Runs an example, and fails at its first failing line. Returns what it printed. */
export function sh(repo: Repo, script: string, env: Record<string, string>, exit = 0) {
  const options = { cwd: repo.dir, env: { ...process.env, ...env }, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync('sh', ['-ec', script], options);
  expect(status, `${script}\n${stdout}${stderr}`).toBe(exit);
  return stdout;
}
