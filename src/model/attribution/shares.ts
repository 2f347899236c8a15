// Whose each changed file is. A label settles it; without one, the author, the RESULT's list and the boundary do.
import { addTo, groupBy, unique } from '../collections.ts';
import type { Commit, FileChange } from '../evidence.ts';
import type { Task } from '../project.ts';
import type { Clue, Clues } from './clues.ts';
import { allows, lists, OpenTasks } from './open-tasks.ts';

export interface Shares {
  /** By task id; oldest first, each commit with only the files in question. */
  own: Map<string, Commit[]>;
  doubtful: Map<string, Commit[]>;
  shared: Set<string>;
}

/** For one file: its task, or those that it may belong to. */
type Title = { owner: Task } | { maybe: Task[] };

/** Each test narrows the field, unless it would leave nobody. */
function narrowed(tasks: Task[], ...tests: ((task: Task) => boolean)[]): Task[] {
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), tasks);
}

const titleAmong = (tasks: Task[]): Title => (tasks.length === 1 ? { owner: tasks[0] as Task } : { maybe: tasks });

function labelled({ commit, planned, tasks }: Clue, owners: Task[], { path }: FileChange): Title {
  const isAllTheirs = owners.length === 1 && planned.every((task) => task === owners[0]) && commit.parents.length > 0;
  if (isAllTheirs) return titleAmong(owners);
  const entitled = owners.filter((task) => lists(task, path) || allows(task, path));
  if (entitled.length === 0 && commit.parents.length === 0)
    return { maybe: owners.filter(({ terms }) => terms.may.length === 0) };
  if (entitled.length === 0 && planned.length === 0)
    return titleAmong(narrowed(owners, (task) => tasks.includes(task)));
  return titleAmong(narrowed(entitled, (task) => lists(task, path)));
}

function unlabelled(clue: Clue, files: FileChange[], open: OpenTasks, recent: Task | undefined, clues: Clues): Title[] {
  const { author } = clue.commit;
  const byWorker = (task: Task): boolean => clues.workersOf(task).includes(author);
  const couldBe = (task: Task): boolean => byWorker(task) || clues.workersOf(task).length === 0;
  const inThread = (task: Task): boolean => task.threadId === clue.threadId;
  const titles = files.map(({ path }): Title => {
    const { tasks, crowded } = open.near(path);
    const entitled = tasks.filter((task) =>
      lists(task, path) ? !clues.onlyPlanned(task, author) : allows(task, path) && couldBe(task),
    );
    if (crowded) return { maybe: entitled };
    return titleAmong(
      narrowed(
        entitled,
        byWorker,
        inThread,
        (task) => lists(task, path),
        (task) => task.result !== null,
      ),
    );
  });
  // A commit is one piece of work, so what nobody has a title to goes with the rest of it.
  const owners = unique(titles.flatMap((title) => ('owner' in title ? title.owner : [])));
  const possible = narrowed(open.few().filter(couldBe), byWorker, inThread);
  const isCertain =
    possible.length === 1 &&
    possible.every((task) => byWorker(task) || (inThread(task) && clues.plannerOf(task) !== author));
  const afterwards = recent && couldBe(recent) ? [recent] : [];
  const rest =
    owners.length > 0 ? titleAmong(owners) : isCertain ? titleAmong(possible) : { maybe: [...possible, ...afterwards] };
  return titles.map((title) => ('maybe' in title && title.maybe.length === 0 ? rest : title));
}

export function shareOut(clues: Clues, isRecord: (path: string) => boolean): Shares {
  const shares: Shares = { own: new Map(), doubtful: new Map(), shared: new Set() };
  const open = new OpenTasks();
  const ending = groupBy(clues.ends, ([, commit]) => commit);
  const lastDelivered = new Map<string, Task>();
  for (const clue of clues.clues) {
    const { commit, planned, delivered } = clue;
    const files = commit.files.filter((file) => !isRecord(file.path));
    const named = clue.tasks.filter((task) => !planned.includes(task) && !clues.onlyPlanned(task, commit.author));
    const owners = unique([...named, ...delivered]);
    const isNobodys = planned.length > 0 || clue.about !== null || clue.tasks.length > 0 || files.length === 0;
    let titles: Title[] = [];
    if (owners.length > 0) titles = files.map((file) => labelled(clue, owners, file));
    else if (!isNobodys) titles = unlabelled(clue, files, open, lastDelivered.get(commit.author), clues);

    const [own, doubted] = [new Map<Task, FileChange[]>(), new Map<Task, FileChange[]>()];
    for (const [index, title] of titles.entries()) {
      const file = files[index] as FileChange;
      if ('owner' in title) addTo(own, title.owner, file);
      else for (const task of title.maybe) addTo(doubted, task, file);
    }
    for (const [task, share] of own) {
      addTo(shares.own, task.id, { ...commit, files: share });
      if (owners.length > 1 || planned.length > 0) shares.shared.add(task.id);
    }
    for (const [task, share] of doubted) addTo(shares.doubtful, task.id, { ...commit, files: share });
    for (const task of planned) if (!clues.isElsewhere(task)) open.add(task);
    for (const task of delivered) lastDelivered.set(commit.author, task);
    for (const [task] of ending.get(commit) ?? []) open.delete(task);
  }
  return shares;
}
