// A solo project in Chinese. Its labels are model-labelled.
import { expect, test } from 'vitest';
import { breaksOf, commitAt, startAt } from './support.ts';

const task = (title: string, extra = '') =>
  `# ${title}\n目标：${title}。\n${extra}\n\n## 验收标准\n- [ ] 测试通过；验证方法：\`true\`\n`;

const FILES = {
  'CHARTER.md': '# 会议转写\n北极星：把会议录音转成可读的文字。\n',
  'SPEC.md': '# 会议转写\n目标：降低字错率，细节见docs/解码.md。\n',
  'LOG.md':
    '# LOG\n## 当前快照\n刚开始。\n## 工作流水\n- 4月2日 10:00 失败：显存不够。\n- 4月3日 等负责人同意后再加卡。\n',
  'STATE.md': '| 线程 | 状态 | 证据 |\n|---|---|---|\n| T1 | TASK-01 已验证；TASK-02 待验证 | 复核记录.md |\n',
  'DECISIONS.md':
    '# 决定\n## 2026年4月1日 · 不再尝试降噪预处理\n- 定了：降噪预处理是死路。\n- 为什么：字错率反而升高。\n',
  'NUMBERS.md':
    '| 模型 | 字错率 | 实时率 | 日期 |\n|---|---|---|---|\n| 小模型 | 8.4% | 0.21 | 4月3日 |\n| 大模型 | 6.1% | 0.55 | 4月3日 |\n',
  '复核记录.md': '# 复核\n## 4月4日 TASK-01\n复跑一致，结论：通过。\n',
  'docs/解码.md': `---\nverified_at: 2026年4月5日\ncovers: asr/解码.py\n---\n# 解码
小模型的字错率为 8.4％，大模型的字错率约为 6%。大模型的字错率比小模型下降了 2.3%。目标是小模型字错率 5%。
这个方案一直可用。方案 A：先切句再解码。我们采用方案 A。\n`,
  'asr/解码.py': '',
  'tasks/TASK-01.md': task('切句'),
  'tasks/RESULT-01.md': '状态：完成\n',
  'tasks/TASK-02.md': task('加标点'),
  'tasks/RESULT-02.md': '状态：完成\n',
  'tasks/TASK-03.md': task('不用降噪预处理，直接增强训练数据'),
};

const DOC = 'docs/解码.md';
const added = (file: string, text: string) => ({ [file]: `${FILES[file]}${text}\n` });

test.each([
  ['nothing', {}, []],
  ['a number', added(DOC, '目前大模型的实时率是０．４５。'), [`number-conflict ${DOC}`]],
  ['a name', added(DOC, '乙组之外，方案二更快，B 组更准。'), [`positional-name ${DOC}`, `positional-name ${DOC}`]],
  [
    'a verdict',
    { 'STATE.md': FILES['STATE.md'].replace('待验证', '复核通过') },
    ['missing-verdict STATE.md', 'state-overclaims STATE.md'],
  ],
  ['a failed verdict', { '复核记录.md': '## 4月4日 TASK-01\n结论：不通过。\n' }, ['state-overclaims STATE.md']],
  ['a permission', added('LOG.md', '- 4月20日 负责人口头同意把上限加到 50 GPU-h。'), ['unbacked-acceptance LOG.md']],
  ['a rewording', { 'LOG.md': FILES['LOG.md'].replace('失败：显存不够', '调整了批大小') }, ['log-rewritten LOG.md']],
  ['a dead end', { 'tasks/TASK-04.md': task('解码前先做一遍降噪预处理') }, ['dead-end-retried tasks/TASK-04.md']],
  ['a stale page', { 'asr/解码.py': '1' }, [`stale-doc ${DOC}`]],
])('with %s planted', async (_, files, found) => {
  const repo = commitAt(startAt('2026-04-05T02:00', FILES), '2026-04-21T02:00', '更新', files);
  expect(await breaksOf(repo)).toEqual(found);
});
