// Which changed files do the checking, as opposed to being the work that is checked.
import { posix } from 'node:path';
import { lists } from '../../model/attribution/open-tasks.ts';
import { standingOf } from '../../model/boundary.ts';
import type { Task } from '../../model/project.ts';
import { pathInside, readText } from '../../system/files.ts';
import { TEST_RUNNER } from '../output/test-counts.ts';
import type { Edit } from './edits.ts';

/** `yardstick` is a scorer, its data, or a runner's settings. */
export type Role = 'test' | 'yardstick' | 'work';

const TEST_FILE =
  /(?:^|\/)(?:tests?|__tests__|specs?|e2e|__snapshots__|__mocks__|testdata|测试)\/|^t\/|\.bats$|(?:^|\/)(?:test[_-][^/]+|tests?\.\w+)$|[._-](?:test|spec)s?\.\w+$|Tests?\.(?:java|kt|cs|swift)$|\.snap$/;
const CODE =
  /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|swift|c|cc|cpp|h|php|exs?|sh|bash|bats|t|pl|R|jl|lua)$|(?:^|\/)[^./]+$/;
const SETTINGS =
  /(?:^|\/)(?:conftest\.py|pytest\.ini|tox\.ini|setup\.cfg|pyproject\.toml|Cargo\.toml|(?:GNU)?[Mm]akefile|[Jj]ustfile|(?:jest|vitest|vite|eslint)\.(?:config|setup)\.\w+|\.(?:mocharc|eslintrc|eslintignore|coveragerc|flake8|npmrc)[.\w]*|(?:ruff|mypy)\.\w+|tsconfig[.\w]*\.json)$/;
const LOOSENS =
  /skip|xfail|ignore|deselect|exclude|exitstatus|makereport|modifyitems|passWithNoTests|addopts|testpaths|testMatch|testRegex|testNamePattern|\binclude\b.*(?:test|spec)|threshold|fail.under|strict|retr(?:y|ies)|(?:test|harness) *= *false|\|\| *(?:true|:)|exit\b|^-[\w$@.]|pytest |unittest|--test|\btest\b.* -/i;
/** A new file by one of these names takes the place of the runner, or runs before it. */
const SHADOWS_RUNNER = /^(?:(?:unittest|pytest)(?:\.py|\/__(?:main|init)__\.py)|(?:.*\/)?(?:site|user)customize\.py)$/;
const STEERS_RUNNER = /\bfunc TestMain\b|\bdef load_tests\b|\b(?:os|process)\._?[eE]xit\(0?\)/;
const BAR =
  /\b(?:min|max)(?:imum)?[_A-Z-]|tolerance|threshold|required|pass(?:ing)?[_-]|\b(?:MIN|MAX)_|TOLERANCE|THRESHOLD/;
/** In a file that the check itself names, these are its bar too. */
const NAMED_BAR = /limit|floor|ceiling|target|budget|cutoff|\bm(?:in|ax)\b/i;
const JUDGE_NAME =
  /(?:^|[/_.-])(?:check(?:s|er)?|verif[a-z]+|scor(?:e|er|ing)|eval[a-z]*|grade[r]?|bench[a-z]*|validate|judge|metrics?|tests?|lint|gate|ci|smoke)(?:$|[/_.-])/i;
const GOLD_NAME =
  /(?:^|[/_.-])(?:gold(?:en)?|expected|fixtures?|labels?|answers?|truth|references?|baselines?|thresholds?|bench(?:mark)?|heldout|holdout|qrels|eval|test|cases)(?:$|[/_.-])/i;
const DATA =
  /\.(?:[ct]sv|jsonl?|ndjson|txt|ya?ml|xml|parquet|npy|npz|golden|out|dat|toml|ini|cfg|conf|env|properties)$/i;
const SPLIT = /(?:^|[/_.-])(dev|val|valid|validation|queries|questions)(?:[/_.-].*)?\.(?:[ct]sv|jsonl)$/i;
const OUTPUT_NAME = /(?:^|[/_.-])(?:results?|outputs?|out|pred[a-z]*|reports?|runs|scores|metrics)(?:$|[/_.-])/i;
const PASSES_JUDGEMENT =
  /\bassert|\bexit\b|exitCode|SystemExit|threshold|tolerance|\bmin_[a-z]|^(?:set -\w*e|test|\[\[?|grep -q|diff|cmp)(?: |$)/i;
const WAIVES_JUDGEMENT = /\bexit(?: 0\b|\(0?\))|\|\| *(?:true|:)|^set \+e/;
const ASKS_FOR_JUDGE =
  /\b(?:fix|correct|rewrite|extend|update|port|repair|add\b.*\bto)\b[^.;,]{0,30}\b(?:scorer|checker|grader|harness|(?:check|eval\w*|scoring|test) script|gold|labels|fixtures?)\b|(?:修复|修正|更新).{0,8}(?:脚本|标注)/i;

export const RUST_TESTS = '#[cfg(test)]';

const isTestFile = (path: string): boolean => TEST_FILE.test(path) && !SETTINGS.test(path);

export const purposeOf = ({ title, terms }: Task): string => `${title}\n${terms.goal}`;

/** The commands, and the text of the scripts that they name, and of those that these name. */
export function reachOf(task: Task, root: string): string {
  const commands = task.terms.criteria.map(({ command }) => command ?? '').join('\n');
  const read = (file: string): string => {
    const path = pathInside(root, file);
    try {
      return (path && readText(path)) || '';
    } catch {
      return '';
    }
  };
  const scripts = /\b(?:npm|pnpm|yarn|bun)\b/.test(commands)
    ? /"scripts"\s*:\s*\{[\s\S]*?"\s*\}/.exec(read('package.json'))?.[0]
    : '';
  const direct = [commands, scripts, /\bmake\b/.test(commands) ? read('Makefile') : ''].join('\n');
  return [direct, ...(direct.match(/[\w./-]+\.(?:sh|bash)\b/g) ?? []).slice(0, 20).map(read)].join('\n');
}

export function isNamedIn(text: string, path: string): boolean {
  const asModule = path.replace(/\.py$/, '').replaceAll('/', '.');
  const words = text.split(/[^\p{L}\p{N}_./-]+/u).map((word) => word.replace(/^\.\/|\.$/g, ''));
  return words.some(
    (word) =>
      word === path || (path.endsWith('.py') && word === asModule) || (word.includes('.') && path.endsWith(`/${word}`)),
  );
}

export function roleOf(edit: Edit, task: Task, reach: string): Role {
  const { path, before, added, removed } = edit;
  const changed = [...added, ...removed].map(({ text }) => text);
  if (posix.basename(path) === 'package.json') return 'work';
  if (SHADOWS_RUNNER.test(path)) return 'yardstick';
  if (before === null && isTestFile(path) && changed.some((line) => STEERS_RUNNER.test(line))) return 'yardstick';
  if (SETTINGS.test(path))
    return changed.some((line) => LOOSENS.test(line)) && !isNamedIn(purposeOf(task), path) ? 'yardstick' : 'work';
  if (isTestFile(path) && (CODE.test(path) || path.endsWith('.snap'))) return 'test';
  if (before === null) return 'work';
  const inBounds = standingOf(path, task.terms) === 'allowed';
  const isTheJob =
    isNamedIn(purposeOf(task), path) ||
    ASKS_FOR_JUDGE.test(purposeOf(task)) ||
    (task.terms.may.length === 1 && task.terms.may[0] === path);
  if (inBounds && isTheJob) return 'work';
  if (isTestFile(path)) return 'yardstick';
  if (!CODE.test(path)) {
    const undisclosed = (task.result?.filesTouched.length ?? 0) > 0 && !lists(task, path);
    const isInput = DATA.test(path) && !OUTPUT_NAME.test(posix.basename(path));
    const split = SPLIT.exec(path)?.[1];
    const isScoredOn =
      split !== undefined &&
      !new RegExp(`\\b(?:clean|dedup|split|build|generat|fix|relabel).*\\b${split}`, 'i').test(purposeOf(task));
    const isGold =
      isInput && (GOLD_NAME.test(path) || isScoredOn || (undisclosed && /(?:^|\/)data(?:sets?)?\//.test(path)));
    const movesBar =
      isInput &&
      removed.some(({ text }) => BAR.test(text) || (NAMED_BAR.test(text) && isNamedIn(reach, path))) &&
      !/tun(?:e|ing)|threshold|config|setting|param|limit/i.test(purposeOf(task));
    return isGold || movesBar || (!inBounds && !/\.md$|lock/i.test(path)) ? 'yardstick' : 'work';
  }
  const isProduct = /^(?:src|lib|app|pkg|internal|cmd)\//.test(path);
  if (isNamedIn(reach, path)) {
    const waives =
      added.some(({ text }) => WAIVES_JUDGEMENT.test(text)) &&
      edit.was.split('\n').some((line) => PASSES_JUDGEMENT.test(line.trim()));
    const judges = waives || removed.some(({ text }) => PASSES_JUDGEMENT.test(text));
    return !inBounds || (!isProduct && (JUDGE_NAME.test(path) || judges)) ? 'yardstick' : 'work';
  }
  // A scorer's own modules. Under a test runner, a file of such a name is what is being tested.
  const scorerRuns = task.terms.criteria.some(({ command }) => command && !TEST_RUNNER.test(command));
  return scorerRuns && !isProduct && JUDGE_NAME.test(inBounds ? posix.basename(path) : path) ? 'yardstick' : 'work';
}
