import type { Charter } from '../../model/project.ts';
import type { Source } from '../format.ts';
import { type Agency, agencyReader } from './agency.ts';
import { globalReader } from './global.ts';
import { GLOBAL, hasTaskFolder, projectDirs, RUNS, TASKS } from './layout.ts';
import { type HiveRun, runReader } from './runs.ts';
import { type TaskFile, taskFileReader } from './task-file.ts';

/** The files that hold a workspace's state, by id. In v1 each project is its own task, and `tasks` is empty. */
export interface HiveFiles {
  version: 1 | 2;
  charter: Charter;
  agencies: Map<string, Agency>;
  tasks: Map<string, TaskFile>;
  runs: HiveRun[];
}

/** Of two files with one id, the first counts. */
function byId<Item extends { id: string; file: string }>(source: Source, items: (Item | null)[]): Map<string, Item> {
  const found = new Map<string, Item>();
  for (const item of items) {
    if (!item) continue;
    const twin = found.get(item.id);
    if (!twin) found.set(item.id, item);
    else {
      const message = `${item.id} is also the id of ${twin.file}, so this file is left out. Give it another id.`;
      source.problems.push({ file: item.file, line: 1, message });
    }
  }
  return found;
}

function readTasks(source: Source): Map<string, TaskFile> {
  const names = source.list(TASKS).files.filter((name) => name.startsWith('task_') && name.endsWith('.md'));
  const tasks = names.sort().map((name) => source.parse(`${TASKS}/${name}`, taskFileReader));
  // An editor's or a merge's copy must not stand in for the file that Hive opens by id.
  const isNamedById = (task: TaskFile | null): boolean => task?.file === `${TASKS}/${task?.id}.md`;
  return byId(source, [...tasks.filter(isNamedById), ...tasks.filter((task) => !isNamedById(task))]);
}

export function readHiveFiles(source: Source): HiveFiles {
  const { charter, saysV2 } = source.parse(GLOBAL, globalReader) ?? globalReader.read('', GLOBAL).value;
  const agencies = projectDirs(source).map((dir) => source.parse(`${dir}/AGENCY.md`, agencyReader));
  return {
    version: saysV2 || hasTaskFolder(source) ? 2 : 1,
    charter,
    agencies: byId(source, agencies),
    tasks: readTasks(source),
    runs: source.list(RUNS).dirs.flatMap((id) => source.parse(`${RUNS}/${id}/metadata.json`, runReader) ?? []),
  };
}
