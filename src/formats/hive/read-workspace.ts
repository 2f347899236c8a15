import { posix } from 'node:path';
import { groupBy } from '../../model/collections.ts';
import type { Project, Task, Thread } from '../../model/project.ts';
import { oneLine } from '../../model/words.ts';
import type { Source } from '../format.ts';
import { readLog } from '../log/read-log.ts';
import { hiveEntries, WORKSPACE, withEntries } from './entries.ts';
import { readHiveFiles } from './files.ts';
import { Home } from './home.ts';
import { fileNameOf } from './layout.ts';
import { looseLinksOf, projectNeeds } from './links.ts';
import { agencyRows } from './rows.ts';
import { v1Task } from './v1-task.ts';
import { v2Tasks } from './v2-task.ts';

/** Each project is a thread. So is a project that tasks name and that does not exist, or they would be hidden. */
export function readWorkspace(source: Source): Omit<Project, 'problems'> {
  const now = Date.now();
  const files = readHiveFiles(source);
  const { agencies, version } = files;
  const needs = projectNeeds(agencies);
  const entries = hiveEntries(source, files);
  const taskFiles = groupBy(files.tasks.values(), (task) => task.projectId);
  const v2Task = v2Tasks(files, now);

  const threadOf = (id: string, home: Home, tasks?: Task[]): Thread => ({
    id,
    name: id,
    dir: home.dir,
    specFile: null,
    goal: '',
    stop: [],
    writtenCaps: [],
    row: null,
    log: withEntries(home.log, entries.get(id) ?? [], now),
    tasks: tasks ?? (taskFiles.get(id) ?? []).map((task) => v2Task(task, home)),
  });

  const threads = [...agencies.values()].map((agency): Thread => {
    const { id, title, file, goal } = agency;
    const home = new Home(source, posix.dirname(file));
    const [dependsOn, looseLinks] = [needs.get(id) ?? [], looseLinksOf(agency, agencies)];
    const described = { name: title, specFile: file, goal: oneLine(goal) };
    if (version === 1) return { ...threadOf(id, home, [v1Task(agency, home, dependsOn, looseLinks)]), ...described };
    const status = agency.status ?? 'active';
    const declared = { status, done: status === 'completed', dependsOn, looseLinks, rows: agencyRows(agency, status) };
    return { ...threadOf(id, home), ...described, declared };
  });

  for (const [id, [first]] of taskFiles) {
    if (agencies.has(id) || !first) continue;
    source.problems.push({ file: first.file, line: 1, message: `No AGENCY.md has the project_id ${id}.` });
    threads.push(threadOf(id, new Home(source, `.hive/projects/${fileNameOf(id)}`)));
  }

  return {
    format: 'hive',
    charter: files.charter,
    criticalPath: null,
    threads,
    decisions: readLog(source, 'DECISIONS.md'),
    journal: withEntries(readLog(source, 'JOURNAL.md'), entries.get(WORKSPACE) ?? [], now),
  };
}
