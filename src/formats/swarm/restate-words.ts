// The words that STATE.md is kept in, and which stages a written one can stand for.
import type { Stage } from '../../model/stage.ts';

export interface Vocabulary {
  stages: Record<Stage, string>;
  comma: string;
  /** Takes the place of an assertion that the evidence does not bear out. */
  says: { accepted: string; verified: string };
  sentBack: string;
  cap: string;
  columns: string[];
  queue: string;
  remark(text: string): string;
}

const ENGLISH: Vocabulary = {
  stages: {
    blocked: 'blocked',
    failed: 'failed',
    verified: 'verified, awaiting acceptance',
    delivered: 'delivered',
    launched: 'launched',
    running: 'running',
    approved: 'approved',
    draft: 'draft',
    accepted: 'accepted',
    killed: 'killed',
  },
  comma: ', ',
  says: { accepted: 'says accepted', verified: 'says verified' },
  sentBack: 'sent back',
  cap: 'cap',
  columns: ['thread', 'current stage', 'latest evidence', 'budget used / cap', 'next', 'blocked', 'updated'],
  queue: 'Acceptance queue',
  remark: (text) => ` (${text})`,
};

const CHINESE: Vocabulary = {
  stages: {
    blocked: '阻塞',
    failed: '未通过',
    verified: '已验证，待采纳',
    delivered: '已交付',
    launched: '已启动',
    running: '执行',
    approved: '已批准',
    draft: '草稿',
    accepted: '已采纳',
    killed: '已终止',
  },
  comma: '，',
  says: { accepted: '自称采纳', verified: '自称验证过' },
  sentBack: '已退回',
  cap: '上限',
  columns: ['thread', '当前阶段', '最近证据', '已用 / 上限', '下一步', '阻塞', '更新'],
  queue: '待采纳队列',
  remark: (text) => `（${text}）`,
};

export const vocabularyFor = (sample: string): Vocabulary => (/\p{sc=Han}/u.test(sample) ? CHINESE : ENGLISH);

const MEANINGS: [RegExp, Stage[]][] = [
  [/^(?:(?:awaiting|pending|needs|ready for) (?:acceptance|sign-off)|待采纳)$/i, ['delivered', 'verified']],
  [/^(?:(?:awaiting|pending|needs) (?:verification|review)|(?:not |un)verified|[待未](?:验证|复核))$/i, ['delivered']],
  [/^(?:delivered|done|completed?|finished|已交付|已?完成)$/i, ['delivered']],
  [/^(?:verified|已验证|已复核|验证通过)$/i, ['verified']],
  [/^(?:accepted|已采纳|已验收)$/i, ['accepted']],
  [/^(?:launched|已启动)$/i, ['launched']],
  [/^(?:no agent|无 ?agent)$/i, ['launched']],
  [/^(?:running|working|in progress|active|执行中?|进行中)$/i, ['running']],
  [/^(?:blocked|paused|escalated|阻塞|已暂停|已上报)$/i, ['blocked']],
  [/^(?:failed|sent back|rejected|未通过|失败|已退回)$/i, ['failed']],
  [/^(?:approved|ready|已批准)$/i, ['approved']],
  [/^(?:draft|planned|not started|awaiting approval|草稿|未开始|待批准)$/i, ['draft']],
  [/^(?:killed|已终止)$/i, ['killed']],
  [/^(?:unknown|says (?:accepted|verified)|自称(?:采纳|验证过)|[-—–?]*)$/i, []],
];

/** Null where the words are somebody's own, and no stage. */
export function stagesMeant(words: string): Stage[] | null {
  return MEANINGS.find(([pattern]) => pattern.test(words))?.[1] ?? null;
}
