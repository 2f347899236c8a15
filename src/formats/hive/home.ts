import { posix } from 'node:path';
import { addTo } from '../../model/collections.ts';
import { digest } from '../../model/digest.ts';
import { excerptOf } from '../../model/excerpt.ts';
import type { Log, Result } from '../../model/project.ts';
import { allOf } from '../../model/signed-record.ts';
import { type Criterion, NO_TERMS, type Terms } from '../../model/terms.ts';
import type { Source } from '../format.ts';
import { readLog } from '../log/read-log.ts';
import { resultReader } from '../swarm/result.ts';
import { resultName } from './layout.ts';
import { type Program, programReader } from './program.ts';

/** What a task's own file reports, which stands in for a RESULT. */
export interface Report {
  id: string;
  file: string;
  reached: string;
  /** Moves with what it reports, and not with its status, owner or times. */
  digest(): string;
  /** `offered`: its status asks for a verdict. `resting`: nobody is at work on it. */
  state: 'offered' | 'resting' | 'in hand';
}

/** A project's folder: the terms that its tasks share, its LOG, and the RESULTs that `deliver` wrote. */
export class Home {
  readonly dir: string;
  readonly log: Log;
  readonly program: Program | null;
  private readonly source: Source;
  private readonly resultNames: Set<string>;
  /** The results that the overseer has decided on, by task. */
  private readonly judged = new Map<string, (string | null)[]>();

  constructor(source: Source, dir: string) {
    this.source = source;
    this.dir = dir;
    this.resultNames = new Set(source.list(dir).files.filter((name) => name.startsWith('RESULT-')));
    this.log = readLog(source, posix.join(dir, 'LOG.md'));
    this.program = source.parse(posix.join(dir, 'PROGRAM.md'), programReader);
    for (const { task, result } of allOf(excerptOf(this.log).signed, 'accept', 'reject'))
      addTo(this.judged, task, result);
  }

  /** PROGRAM.md's checks come first. Nothing else may name a command, so the rest are for a person to judge. */
  termsOf(goal: string, toJudge: string[], dependsOn: string[]): Terms {
    const shared = this.program?.terms ?? NO_TERMS;
    const own = toJudge.map((text): Criterion => ({ text, command: null, expected: '', exit: 0 }));
    return { ...shared, goal, criteria: shared.criteria.concat(own), dependsOn };
  }

  get checkCount(): number {
    return this.program?.terms.criteria.length ?? 0;
  }

  /** A result that was sent back or archived stays on show until someone takes the task up again. */
  resultOf(report: Report): Result | null {
    const written = this.resultNames.size > 0 ? this.writtenResult(report.id) : undefined;
    const unfinished = written !== undefined && written.status !== 'done' && written.status !== 'unknown';
    const judged = report.state === 'resting' ? this.judged.get(report.id) : undefined;
    if (report.state !== 'offered' && !judged && !unfinished) return null;
    const result = written ? { ...written, digest: digest([report.digest(), written.digest]) } : resultIn(report);
    if (report.state === 'offered') return written ? { ...result, status: 'done' } : result;
    return unfinished || judged?.includes(result.digest) ? result : null;
  }

  private writtenResult(id: string): Result | undefined {
    const name = resultName(id);
    return this.resultNames.has(name) ? this.source.parse(`${this.dir}/${name}`, resultReader)?.result : undefined;
  }
}

function resultIn({ file, reached, digest }: Report): Result {
  return {
    file,
    digest: digest(),
    status: 'done',
    reached,
    notReached: '',
    claims: [],
    filesTouched: [],
    outputs: [],
    branch: null,
    escalation: null,
    suggestion: '',
  };
}
