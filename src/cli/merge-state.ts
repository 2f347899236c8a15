import { writeFileSync } from 'node:fs';
import type { Command as Program } from 'commander';
import { EXIT } from '../model/refusal.ts';

/** git's exit code is the number of conflicts. */
const CONFLICT_COUNTS = Array.from({ length: 127 }, (_, index) => index + 1);

/** git runs this to merge STATE.md, and takes the result from `ours`. */
export function addMergeState(program: Program): void {
  program
    .command('merge-state <ours> <base> <theirs>', { hidden: true })
    .action(async (ours: string, base: string, theirs: string) => {
      const [{ runGit }, { settleState }] = await Promise.all([
        import('../system/git.ts'),
        import('../formats/swarm/merge-state.ts'),
      ]);
      const labels = ['-L', 'ours', '-L', 'base', '-L', 'theirs'];
      const args = ['merge-file', '--stdout', '--diff3', ...labels, '--', ours, base, theirs];
      const { exit, bytes } = await runGit('.', args, { okExits: CONFLICT_COUNTS });
      const { text, unsettled } = settleState(bytes.toString());
      writeFileSync(ours, exit === 0 ? bytes : text);
      if (unsettled > 0) process.exitCode = EXIT.no;
    });
}
