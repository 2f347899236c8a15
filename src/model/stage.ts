import type { Gauge } from './budget.ts';
import type { Escalation } from './escalations.ts';
import type { Lease } from './leases.ts';
import type { Task } from './project.ts';
import { describeRun, isOpen, type Run } from './runs.ts';
import type { Standing } from './standing.ts';

/** The most urgent first. */
export const STAGES = [
  'blocked',
  'failed',
  'verified',
  'delivered',
  'launched',
  'running',
  'approved',
  'draft',
  'accepted',
  'killed',
] as const;
export type Stage = (typeof STAGES)[number];

export interface StageSources {
  task: Task;
  standing: Standing;
  run: Run | null;
  lease: Lease | null;
  escalation: Escalation | null;
  /** Somebody wrote that it is accepted, and no decision has been made on its result. */
  saysAccepted: boolean;
  stoppedBy: Gauge | undefined;
}

/** It has a result that asks to be accepted. */
export function isFinished(task: Task, standing: Standing): boolean {
  return (task.result?.status === 'done' || task.result?.status === 'unknown') && !standing.sentBack;
}

function blockage(sources: StageSources): string | null {
  const { task, standing, escalation } = sources;
  if (standing.conflict.length > 0) return 'decisions conflict';
  if (standing.paused) return 'paused';
  if (escalation?.blocks) return 'escalated';
  if (task.declared?.blockedReason) return task.declared.blockedReason;
  if (isFinished(task, standing)) return null;
  const spent = sources.stoppedBy;
  if (spent) return spent.unit === 'retries' ? 'retries spent' : 'budget spent';
  return sources.lease?.silent ? 'missed its checkpoints' : null;
}

const APPROVAL_NOTES = { none: '', signed: '', stale: 'edited since approval', untrusted: 'untrusted approval' };

/** The first stage that holds, and a few words on why. */
export function stageOf(sources: StageSources, now: number): [stage: Stage, note: string] {
  const { task, standing, saysAccepted } = sources;
  if (standing.killed) return ['killed', ''];
  if (standing.accepted) return ['accepted', standing.accepted.against.length > 0 ? 'against objections' : ''];
  if (task.declared?.dropped) return ['killed', `says ${task.declared.status}`];
  const blocked = blockage(sources);
  if (blocked) return ['blocked', blocked];
  if (task.result) {
    if (standing.sentBack) return ['failed', standing.sentBack.kind === 'revert' ? 'reverted' : 'sent back'];
    if (standing.rerun?.outcome === 'fail') return ['failed', standing.rerun.objections[0]?.kind ?? 'on rerun'];
    const stage = standing.rerun?.outcome === 'pass' ? 'verified' : 'delivered';
    if (standing.lapsed) return [stage, `${standing.lapsed.changed} changed since acceptance`];
    if (saysAccepted) return [stage, `says ${task.declared?.status ?? 'accepted'}`];
    return [stage, task.result.status === 'partial' ? 'partial' : (standing.rerun?.objections[0]?.kind ?? '')];
  }
  const { run, lease } = sources;
  if (run && isOpen(run)) return ['launched', describeRun(run, now)];
  if (lease?.live) return ['running', lease.owner];
  const note = (run ? describeRun(run, now) : '') || (lease ? 'claim expired' : (task.declared?.status ?? ''));
  if (standing.approval === 'signed') return ['approved', note];
  return ['draft', standing.sentBack ? 'sent back' : APPROVAL_NOTES[standing.approval] || note];
}
