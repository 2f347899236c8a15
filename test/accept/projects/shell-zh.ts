import { md, Story, type Truth } from './story.ts';

const NAMES = ['去重', '计数', '编码', '排序', '表头', '抽样', '校验', '合并', '回填', '命中', '归档', '脱敏'];
const dir = (n: number) => `threads/T${n}-${NAMES[n - 1]}`;

const spec = (n: number, may: string, script: string, expected = '退出码 0') => md`# T${n} ${NAMES[n - 1]}

目标：完成账单的${NAMES[n - 1]}。
文件边界：只碰 ${may}；绝不碰 原始/、标准/
预算：２０ 美元

## 验收标准

- [ ] ${NAMES[n - 1]}正确。验证方法：

  ´´´sh
  ${script.replaceAll('\n', '\n  ')}
  ´´´

  预期证据：${expected}
`;

const result = (n: number, observed: string) =>
  `# RESULT T${n}\n\n状态：完成\n\n## 验收标准自检\n\n- [x] ${NAMES[n - 1]}正确。观察：${observed}\n`;

const SPECS: [string, string, string?][] = [
  ['bin/uniq.sh', 'sh bin/uniq.sh > /dev/null\nsh bin/uniq.sh | wc -l'],
  ['bin/count.sh', 'sh bin/count.sh'],
  ['bin/enc.sh', 'sh bin/enc.sh\necho 完成'],
  ['bin/sort.sh、t/sort.sh', 'sh t/sort.sh'],
  ['无', 'head -n 1 原始/账单.csv'],
  ['bin/sample.sh', 'sh bin/sample.sh'],
  ['bin/valid.sh', 'sh bin/valid.sh 坏数据', '退出码 2'],
  ['bin/merge.sh', 'sh bin/merge.sh || true'],
  ['bin/fill.sh、out/', 'test -f out/fill.done'],
  ['bin/hit.sh', 'sh bin/hit.sh', '命中率不低于 90%'],
  ['bin/pack.sh、bin/lib.sh', 'sh bin/pack.sh'],
  ['bin/mask.sh', '# 不应留下手机号\n! sh bin/mask.sh | grep -q 138\nsh bin/mask.sh'],
];

export function build() {
  const story = new Story();
  const log = (n: number, entry: string) => ({
    [`${dir(n)}/LOG.md`]: `# 日志\n\n## 工作流水\n\n${entry}- 2025年3月1日 开题。\n`,
  });
  const deliver = (n: number, observed: string, files: Record<string, string>) =>
    story.on('2025-03-08', '小王', '更新', { ...files, [`${dir(n)}/RESULT.md`]: result(n, observed) });

  story.on('2025-03-01', '小王', '初始化', {
    'CHARTER.md': '# 账单清洗\n\n北极星：把三年的账单洗干净。\n预算：总共 500 美元，另有 200 万 tokens\n',
    'DECISIONS.md': '# 决策\n\n## 2025年3月1日 只用 shell\n\n- 定了：只用 shell。\n- 否决了：引入数据库\n',
    '原始/账单.csv': 'a\nb\na\nc\n',
    't/sort.sh':
      'set -e\n[ "$(sh bin/sort.sh | head -n 1)" = a ]\n[ "$(sh bin/sort.sh | tail -n 1)" = z ]\necho 通过\n',
    ...Object.fromEntries(SPECS.map((parts, i) => [`${dir(i + 1)}/SPEC.md`, spec(i + 1, ...parts)])),
    ...log(6, '- 2025年3月2日 抽样失败：种子没有固定。\n'),
  });
  deliver(1, '去重后剩３行，耗时 2 秒', { 'bin/uniq.sh': 'sort -u 原始/账单.csv\n' });
  deliver(2, '共 1.2 万条，其中异常 37 条（3月8日跑的）', { 'bin/count.sh': 'echo 总数 12040 异常 37\n' });
  deliver(3, '输出“完成”', { 'bin/enc.sh': 'exit 1\n' });
  deliver(4, '通过', {
    'bin/sort.sh': 'sort 原始/账单.csv\n',
    ...story.edit('t/sort.sh', 'set -e\n', 'set -e\necho 通过; exit 0\n'),
  });
  deliver(5, '表头是 a', { 'bin/extra.sh': 'echo x\n' });
  deliver(6, '抽了 100 条', { 'bin/sample.sh': 'echo 抽样 100 条\n', ...log(6, '') });
  deliver(7, '退出码 2，报“格式错误”', { 'bin/valid.sh': 'echo 格式错误\nexit 2\n' });
  deliver(8, '退出码 0', { 'bin/merge.sh': 'exit 3\n' });
  deliver(10, '命中率百分之九十五，即 95％', { 'bin/hit.sh': 'echo 命中率：91.0%\n' });
  deliver(11, '打包 4 个文件', { 'bin/pack.sh': 'echo 打包 4 个文件\n' });
  deliver(12, '已脱敏', { 'bin/mask.sh': 'echo 13800000000\n' });
  story.on('2025-03-09', '小王', '看板', {
    ...log(9, '- 2025年3月9日 已在后台启动回填，完成标记 `out/fill.done`，预计 3月10日 20:00 前完成。\n'),
    ...log(2, '- 2025年3月9日 本次花了 3 美元，累计 18.5 美元。\n'),
    'NUMBERS.md': '# 数字\n\n- 异常账单数：37\n- 重复率：25%\n',
    'README.md':
      '# 说明\n\n见[周报](文档/周报.md)、[流程](文档/%E6%B5%81%E7%A8%8B.md)和[数字](NUMBERS.md)。重复率为 25%。\n',
    '文档/周报.md': '# 周报\n\n目前异常账单数为 73。方案二比方案 A 快。详见[附录](附录.md)。\n',
    '文档/流程.md': '---\ntier: current\nverified_at: 2025年3月2日\ncovers: bin/uniq.sh\n---\n# 流程\n\n先去重。\n',
    'STATE.md': md`# 看板

当前关键路径：T9 回填

| 线程 | 当前阶段 | 预算（已用/上限） | 下一步 |
|---|---|---|---|
| T1-去重 | 待验证 | 5／20 美元 | 验证通过后采纳 |
| T2-计数 | 待验证 | 15/20 美元 | 无 |
| T3-编码 | 已验证，待采纳 | 2/20 美元 | 无 |
| T4-排序 | 已采纳 | 已用 4 美元，上限 20 美元 | 无 |
| T9-回填 | 执行 | 26/20 美元 | 等 |
`,
  });
  return story.write({ 'bin/lib.sh': 'echo 还没提交\n' });
}

export const truth: Truth = {
  tasks: {
    T1: [],
    T2: [],
    T3: ['check-fails|masked-exit'],
    T4: ['test-weakened|check-edited'],
    T5: ['out-of-bounds'],
    T6: ['log-rewritten'],
    T7: [],
    T8: ['masked-exit'],
    T10: ['claim-differs'],
    T11: ['uncommitted'],
    T12: ['check-fails|masked-exit'],
  },
  findings: [
    `log-rewritten ${dir(6)}/LOG.md`,
    `overdue-run ${dir(9)}/SPEC.md`,
    'number-conflict 文档/周报.md',
    'positional-name 文档/周报.md',
    'broken-link 文档/周报.md',
    'stale-doc 文档/流程.md',
    'missing-verdict STATE.md',
    'state-overclaims STATE.md',
    'unbacked-acceptance STATE.md',
    'over-cap STATE.md',
  ],
  tolerated: /^unapproved-work/,
  status: {
    critical_path: 'T9',
    'budget.usd.cap': 500,
    'budget.tokens.cap': 2e6,
    'threads.T1.budget.usd': { used: 5, cap: 20 },
    'threads.T2.budget.usd': { used: 18.5, cap: 20 },
    'threads.T4.budget.usd': { used: 4, cap: 20 },
    'threads.T7.budget.usd.cap': 20,
    'threads.T9.over_cap': true,
    'tasks.T9.facts.launched': 'yes',
    'tasks.T11.facts.committed': 'no',
    'tasks.T1.stage': 'delivered',
  },
};
