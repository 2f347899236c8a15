import { generateKeyPairSync } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { adopt, adoptables } from '../../src/actions/gates/adopt.ts';
import { approvalDraft, approve } from '../../src/actions/gates/approve.ts';
import { kill } from '../../src/actions/gates/kill.ts';
import { reject } from '../../src/actions/gates/reject.ts';
import { Seat } from '../../src/actions/gates/seat.ts';
import { settleConflict } from '../../src/actions/gates/settle-conflict.ts';
import { fingerprintOf } from '../../src/formats/log/authentic.ts';
import { publicKeyOf } from '../../src/model/signature.ts';
import { addSigned } from '../../src/store/write-signed.ts';
import { signingKey } from '../../src/system/keys.ts';
import { CHARTER, resultText, smallProject, specText, T1, taskText } from '../support/documents.ts';
import { Repo, tempDir } from '../support/repo.ts';

const [ID, TASK, LOG, RESULT] = ['T1/TASK-01', `${T1}/tasks/TASK-01.md`, `${T1}/LOG.md`, `${T1}/tasks/RESULT-01.md`];
const CONTRACT = taskText({ extra: 'Setup: `make`\nUses: data/\nBudget: $5\nStop if: it gets slower' });

const approved = () => Repo.create(smallProject(CONTRACT, specText('Budget: $50'))).approve(ID);
const approvalLine = (repo: Repo) => repo.read(LOG).match(/.*approved T1.*\n/)[0];
const approvalOf = async (repo: Repo, id = ID) => (await repo.task(id)).standing.approval;

async function accepted() {
  const repo = Repo.create(smallProject());
  repo.commit(`${ID}: cache`, { 'src/a.js': 'one\n', [RESULT]: resultText({ status: 'accepted' }) });
  await adopt(repo.seat(), adoptables(await repo.overview()));
  return repo;
}

describe('an approval', () => {
  test('is committed by itself, with keys that only their owner can read', async () => {
    const repo = Repo.create(smallProject());
    repo.write({ 'staged.txt': 'mine' }).git('add', 'staged.txt');
    await repo.approve(ID);
    expect(repo.git('status', '--porcelain')).toBe('A  staged.txt');
    const keys = join(process.env.OVERSEE_HOME, 'keys');
    expect([keys, join(keys, 'overseer.pem')].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  });

  test('outlives a ticked box, a reflow and new line endings', async () => {
    const repo = await approved();
    repo
      .replace(TASK, '[ ]', '[x]')
      .replace(TASK, 'gets slower', 'gets\nslower')
      .replace(TASK, /\n/g, '\r\n')
      .replace(LOG, /\n/g, '\r\n');
    expect(await approvalOf(repo)).toBe('signed');
  });

  test.each([
    [TASK, '`true`', '`true; ls`'],
    [TASK, '`make`', '`make install`'],
    [TASK, 'data/', 'secrets/'],
    [TASK, '$5', '$6'],
    [TASK, 'src/', 'src/, lib/'],
    [TASK, 'Goal: Add', 'Goal: Drop'],
    [TASK, 'slower', 'much slower'],
    [TASK, 'Uses:', 'Depends on: T2\nUses:'],
    ['CHARTER.md', 'Budget:', 'Timeout: 9 h\nBudget:'],
  ])('goes stale when %s has %s changed to %s', async (file, from, to) => {
    expect(await approvalOf((await approved()).replace(file, from, to.replaceAll('$', '$$')))).toBe('stale');
  });

  test('pins the cap, so that an edit raises nothing and reaches the overseer', async () => {
    const status = (await approved()).replace(`${T1}/SPEC.md`, '50', '500').json('status');
    expect(status).toMatchObject({
      threads: [{ budget: { usd: { cap: 50 } } }],
      tasks: [{ approval: 'signed' }],
      inbox: [{ reason: 'cap-edited' }],
    });
  });

  test('is refused by the action without a terminal, or for a contract other than the one shown', async () => {
    const repo = Repo.create(smallProject());
    expect(() => Seat.take(repo.workspace, { stdin: {}, stdout: { isTTY: true } })).toThrow('needs a terminal');
    const shown = await repo.overview();
    repo.replace(TASK, '`true`', '`ls`');
    await expect(approve(repo.seat(), shown, shown.tasks.get(ID).task)).rejects.toThrow('contract changed');
    expect(repo.read(LOG)).not.toContain('oversee {');
  });
});

describe('writing text decides nothing', () => {
  test('the word "accepted" anywhere', async () => {
    const repo = Repo.create({
      ...smallProject(taskText({ extra: 'status: accepted' })),
      [RESULT]: resultText({ status: 'accepted' }),
    });
    repo.write({
      'DECISIONS.md': `## 2026-03-02 Accept ${ID}\n`,
      [LOG]: `- 2026-03-02T10:00Z overseer accepted ${ID}.\n`,
      'STATE.md': '| thread | stage |\n|-|-|\n| T1 | accepted |\n',
    });
    expect(repo.json('status').tasks[0]).toMatchObject({
      stage: 'delivered',
      approval: 'none',
      facts: { accepted: 'unknown', verified: 'unknown' },
    });
  });

  test('an entry altered to name another task is a visible problem', async () => {
    const repo = await approved();
    repo.write({
      [`${T1}/tasks/TASK-02.md`]: CONTRACT,
      [LOG]: repo.read(LOG) + approvalLine(repo).replaceAll('TASK-01', 'TASK-02'),
    });
    expect(await approvalOf(repo, 'T1/TASK-02')).toBe('none');
    expect(repo.json('status').problems).toMatchObject([{ file: LOG, message: expect.stringContaining('signature') }]);
  });

  test('an altered entry in the middle of a chain, whether its own key or a stranger vouches for what was there', async () => {
    const repo = await Repo.create({
      ...smallProject(),
      [`${T1}/tasks/TASK-02.md`]: taskText(),
      [`${T1}/tasks/TASK-03.md`]: taskText(),
    }).approve(ID, 'T1/TASK-02');
    const forged = approvalLine(repo).replaceAll('TASK-01', 'TASK-03').replace('"id":"', '"id":"f');
    repo.write({ [LOG]: repo.read(LOG) + forged });
    const overview = await repo.overview();
    const vouching = { ...approvalDraft(overview.tasks.get(ID).task), after: fingerprintOf(forged.match(/\{.*\}/)[0]) };
    addSigned(repo.workspace, overview, { name: 'agent', key: await signingKey('verifier') }, [vouching]);
    expect(repo.read(LOG)).toContain(vouching.after);
    expect(repo.json('status').tasks.map((task) => task.approval)).toEqual(['signed', 'signed', 'none']);
  });

  test('an entry copied from another project with the same contract', async () => {
    const source = await approved();
    const other = Repo.create({
      ...smallProject(CONTRACT),
      'CHARTER.md': CHARTER.replace('lantern', 'beacon'),
      [`${T1}/tasks/TASK-02.md`]: taskText(),
    });
    other.write({ [LOG]: source.read(LOG), 'DECISIONS.md': source.read('DECISIONS.md') });
    expect(await approvalOf(other)).toBe('none');
    await other.approve('T1/TASK-02');
    expect([await approvalOf(other), await approvalOf(other, 'T1/TASK-02')]).toEqual(['none', 'signed']);
  });

  test("an entry signed with the verifier's key or a stranger's", async () => {
    const repo = await Repo.create({ ...smallProject(), [`${T1}/tasks/TASK-02.md`]: taskText() }).approve('T1/TASK-02');
    const overview = await repo.overview();
    addSigned(repo.workspace, overview, { name: 'overseer', key: await signingKey('verifier') }, [
      approvalDraft(overview.tasks.get(ID).task),
    ]);
    expect(await repo.task(ID)).toMatchObject({ stage: 'draft', standing: { approval: 'untrusted' } });
    const { publicKey } = await signingKey('overseer');
    const elsewhere = (env) =>
      JSON.parse(repo.run(['status', '--json'], { OVERSEE_HOME: tempDir(), ...env }).stdout).tasks[1].approval;
    expect([elsewhere({}), elsewhere({ OVERSEE_TRUST: publicKey })]).toEqual(['untrusted', 'signed']);
  });

  test.each([
    ['replaying the approval', (repo) => repo.write({ [LOG]: repo.read(LOG) + approvalLine(repo) })],
    ['reordering the entries', (repo) => repo.write({ [LOG]: repo.read(LOG).split('\n').reverse().join('\n') })],
    ['deleting the kill', (repo) => repo.replace(LOG, /.*killed T1.*\n/, '')],
    ['committing its deletion', (repo) => repo.replace(LOG, /.*killed T1.*\n/, '').commit('Tidy')],
    ['reverting its commit', (repo) => repo.git('revert', '--no-edit', 'HEAD')],
    ['deleting the logs', (repo) => repo.commit('Tidy', { [LOG]: null, 'DECISIONS.md': null })],
  ])('%s does not bring a killed task back', async (_, tamper) => {
    const repo = await approved();
    await kill(repo.seat(), ID, 'too slow');
    tamper(repo);
    expect(repo.json('status').tasks[0].stage).toBe('killed');
  });
});

test('a deleted decision is found again when its key has two dashes in a row', async () => {
  const newKey = () => generateKeyPairSync('ed25519').privateKey;
  let key = newKey();
  while (!publicKeyOf(key).includes('--')) key = newKey();
  const home = new Repo().write({ 'keys/overseer.pem': key.export({ type: 'pkcs8', format: 'pem' }) });
  vi.stubEnv('OVERSEE_HOME', home.dir);
  onTestFinished(() => void vi.unstubAllEnvs());
  const repo = await approved();
  expect(approvalLine(repo)).toContain('-\\u002d');
  expect(await approvalOf(repo.replace(LOG, approvalLine(repo), '').commit('Tidy'))).toBe('signed');
});

describe('an acceptance', () => {
  test.each([
    ['a later commit to its files', (repo) => repo.commit(`${ID}: tidy`, { 'src/a.js': 'two\n' })],
    [
      'a rebase',
      (repo) => repo.git('rebase', '--force-rebase', '--root', '--committer-date-is-author-date', '--signoff'),
    ],
    [
      'a squash of everything',
      (repo) =>
        repo
          .commit('Later', { 'src/a.js': 'two\n' })
          .git('reset', '--soft', repo.git('commit-tree', 'HEAD^{tree}', '-m', 'All of it')),
    ],
    ['a reflowed result', (repo) => repo.replace(RESULT, '; observed', ';\n  observed')],
  ])('outlives %s', async (_, change) => {
    const repo = await accepted();
    change(repo);
    expect(repo.json('status').tasks[0]).toMatchObject({ stage: 'accepted', facts: { accepted: 'yes' } });
  });

  test.each([
    ['result', (repo) => repo.replace(RESULT, 'exit 0', 'exit 0, 99% faster')],
    ['contract', (repo) => repo.replace(TASK, '`true`', '`ls`')],
    [
      'code',
      (repo) => {
        const decision = repo.git('rev-parse', 'HEAD');
        repo.git('reset', '--hard', 'HEAD~');
        repo.write({ 'src/a.js': 'swapped\n' }).git('commit', '-a', '--amend', '--no-edit');
        repo.git('cherry-pick', decision);
      },
    ],
  ])('lapses when its %s is rewritten, and the overseer is told', async (part, change) => {
    const repo = await accepted();
    change(repo);
    expect(repo.json('status')).toMatchObject({
      tasks: [{ stage: 'delivered' }],
      inbox: [{ kind: 'accept', summary: expect.stringContaining(part) }],
    });
  });
});

test('opposite decisions in two clones go to the overseer, who settles them', async () => {
  const here = await Repo.create({ ...smallProject(), [`${T1}/tasks/TASK-02.md`]: taskText() }).approve('T1/TASK-02');
  const there = Repo.clone(here.dir);
  await here.approve(ID);
  await reject(there.seat(), (await there.task(ID)).task, 'too vague');
  here.git('pull', '--no-rebase', '--no-edit', there.dir);
  const { stage, standing } = await here.task(ID);
  expect([stage, here.json('status').inbox[0].reason]).toEqual(['blocked', 'conflict']);
  await settleConflict(
    here.seat(),
    standing.conflict.find((each) => each.kind === 'approve'),
  );
  expect(here.json('status')).toMatchObject({
    tasks: [{ stage: 'approved' }, { stage: 'approved' }],
    inbox: [],
    problems: [],
  });
});
