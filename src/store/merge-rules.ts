// How git merges what two clones wrote. The rules are set in git's own folder, so no project file changes.
import { join } from 'node:path';
import { appendWhole, readText, writeWhole } from '../system/files.ts';
import { shellWord } from '../system/processes.ts';
import type { Workspace } from './workspace.ts';

/** Defined only in the built program, which is what git can be told to run. */
declare const BUILD_ID: string | undefined;

const LOGS = ['LOG.md', 'DECISIONS.md', 'JOURNAL.md'];
const DRIVER = 'oversee-state';

export const UNION_MERGE = LOGS.map((name) => `${name} merge=union\n`).join('');

const inAnyCase = (name: string): string =>
  name.replace(/[a-z]/gi, (each) => `[${each.toUpperCase()}${each.toLowerCase()}]`);

function setAttributes(commonDir: string): void {
  const rules = [
    ...LOGS.map((name) => `${inAnyCase(name)} merge=union\n`),
    `${inAnyCase('STATE.md')} merge=${DRIVER}\n`,
  ];
  const path = join(commonDir, 'info', 'attributes');
  const present = readText(path) ?? '';
  const missing = rules.filter((rule) => !present.includes(rule));
  if (missing.length > 0) writeWhole(path, missing.join('') + present);
}

/** Where this program has since been moved or removed, git's own merge stands in. */
function setDriver(commonDir: string): void {
  const path = join(commonDir, 'config');
  const section = `[merge "${DRIVER}"]`;
  if (typeof BUILD_ID === 'undefined' || readText(path)?.includes(section) !== false) return;
  const bin = shellWord(process.argv[1] as string).replaceAll('%', '%%');
  const command = `if test -f ${bin} && command -v node >/dev/null; then node ${bin} merge-state %A %O %B; else git merge-file %A %O %B; fi`;
  appendWhole(path, Buffer.from(`\n${section}\n\tdriver = ${JSON.stringify(command)}\n`));
}

export function setMergeRules({ repo }: Workspace): void {
  if (!repo) return;
  setAttributes(repo.commonDir);
  setDriver(repo.commonDir);
}
