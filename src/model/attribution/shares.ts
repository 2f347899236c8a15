// Whose each changed file is. A label settles it; without one, the author, the RESULT's list and the boundary do.
import { groupBy, unique } from '../collections.ts';
import type { Commit, FileChange } from '../evidence.ts';
import type { Task } from '../project.ts';
import type { Clue, Clues } from './clues.ts';
import { allows, lists, OpenTasks } from './open-tasks.ts';

/** Part of a commit: its place in history, then the places of the files in question among its own. */
export type Share = [commit: number, ...files: number[]];

/** By task id, oldest first. It is plain JSON, so that it can be cached. */
export interface Shares {
  own: Record<string, Share[]>;
  doubtful: Record<string, Share[]>;
  shared: Record<string, true>;
}

/** The commits that a task has a share in, each with only the files in question. */
export function commitsOf(shares: Record<string, Share[]>, id: string, commits: Commit[]): Commit[] {
  return (Object.hasOwn(shares, id) ? (shares[id] as Share[]) : []).map(([place, ...files]) => {
    const commit = commits[place] as Commit;
    return { ...commit, files: files.map((index) => commit.files[index] as FileChange) };
  });
}

function addShare(shares: Record<string, Share[]>, { id }: Task, place: number, file: number): void {
  shares[id] ??= [];
  const last = shares[id].at(-1);
  if (last?.[0] === place) last.push(file);
  else shares[id].push([place, file]);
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
  const shares: Shares = { own: Object.create(null), doubtful: Object.create(null), shared: Object.create(null) };
  const open = new OpenTasks();
  const ending = groupBy(clues.ends, ([, commit]) => commit);
  const lastDelivered = new Map<string, Task>();
  for (const clue of clues.clues) {
    const { commit, place, planned, delivered } = clue;
    const places = [...commit.files.keys()].filter((index) => !isRecord((commit.files[index] as FileChange).path));
    const files = places.map((index) => commit.files[index] as FileChange);
    const named = clue.tasks.filter((task) => !planned.includes(task) && !clues.onlyPlanned(task, commit.author));
    const owners = unique([...named, ...delivered]);
    const isNobodys = planned.length > 0 || clue.about !== null || clue.tasks.length > 0 || files.length === 0;
    let titles: Title[] = [];
    if (owners.length > 0) titles = files.map((file) => labelled(clue, owners, file));
    else if (!isNobodys) titles = unlabelled(clue, files, open, lastDelivered.get(commit.author), clues);

    titles.forEach((title, index) => {
      const file = places[index] as number;
      if ('maybe' in title) for (const task of title.maybe) addShare(shares.doubtful, task, place, file);
      else {
        addShare(shares.own, title.owner, place, file);
        if (owners.length > 1 || planned.length > 0) shares.shared[title.owner.id] = true;
      }
    });
    for (const task of planned) if (!clues.isElsewhere(task)) open.add(task);
    for (const task of delivered) lastDelivered.set(commit.author, task);
    for (const [task] of ending.get(commit) ?? []) open.delete(task);
  }
  return shares;
}
