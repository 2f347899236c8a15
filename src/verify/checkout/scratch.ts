import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Every process that a check starts inherits this variable, which gives away one that has left its group. */
export const SCRATCH_VARIABLE = 'OVERSEE_SCRATCH';

// It waits for its input to close, which happens however oversee ends, SIGKILL included.
const JANITOR = `
read -r _
for found in $(grep -lsxzF "${SCRATCH_VARIABLE}=$1" /proc/[0-9]*/environ); do
  found=\${found#/proc/}; kill -9 "\${found%/environ}"
done
rm -rf "$1" || { sleep 1; find "$1" -type d -exec chmod u+rwx {} \\; ; rm -rf "$1"; }`;

/** Gives `work` a temporary folder that outlives neither it nor this process. */
export async function withScratch<Value>(work: (dir: string) => Promise<Value>): Promise<Value> {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'oversee-check-')));
  const janitor = spawn('sh', ['-c', JANITOR, 'sh', dir], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const swept = once(janitor, 'exit');
  try {
    // Node looks upwards for a package.json, and must not find a stray one in the temporary folder.
    writeFileSync(join(dir, 'package.json'), '{}');
    return await work(dir);
  } finally {
    janitor.stdin.destroy();
    await swept;
  }
}
