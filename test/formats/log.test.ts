import { generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeMachinePart } from '../../src/formats/log/machine-part.ts';
import { logReader } from '../../src/formats/log/read-log.ts';
import { entryText, insertionLine } from '../../src/formats/log/write-log.ts';
import { spliceLines } from '../../src/formats/markdown/edit.ts';
import { charterReader } from '../../src/formats/swarm/charter.ts';
import { contractReader } from '../../src/formats/swarm/contract.ts';
import { resultReader } from '../../src/formats/swarm/result.ts';
import { stateReader } from '../../src/formats/swarm/state.ts';
import { publicKeyOf, signText } from '../../src/model/signature.ts';

const read = (text) => logReader.read(text, 'LOG.md');

test.each([
  ['2026-03-04\u00a010:20\u00a0pasted', '2026-03-04T10:20'],
  ['2026-03-04 10:20 amended it', '2026-03-04T10:20'],
  ['Wed 4 March 2026, 3:05pm x', '2026-03-04T15:05'],
  ['[2026/3/4 09:00 +0800] x', '2026-03-04T09:00+08:00'],
  ['**Mar 4th** x', '--03-04'],
  ['04.03.2026: x', '2026-03-04'],
  ['11/04/2026 x\n- 12/04/2026 y', '2026-04-11'],
])('%j starts at %s', (line, at) => expect(read(`- ${line}`).value.entries[0].at).toBe(at));

test.each([
  ['Spend to date — 52 GPU-h, $40', { total: { gpu_h: 52, usd: 40 } }],
  ['used 12 GPU-h today, 52 in total', { spent: { gpu_h: 12 }, total: { gpu_h: 52 } }],
  ['52 GPU-h so far with 28 GPU-h left', { total: { gpu_h: 52 } }],
  ['the corpus has 2B tokens in total', undefined],
  ['a rerun would cost $90 in total <!-- $5 so far -->', undefined],
  ['launched the viewer on src/a.ts. Escalation: none', undefined],
  ['Escalating: the data is gone', { escalates: true }],
  [
    'kicked off the fit; writes out/DONE; ETA 6h',
    { handoff: { marker: 'out/DONE', outputs: [], check: null, due: '2026-03-05T02:00Z' } },
  ],
])('%j states %j', (text, states) =>
  expect(read(`- 2026-03-04 20:00 UTC ${text}`).value.entries[0].states).toEqual(states),
);

const head = { v: 1, id: 'a', at: '2026-03-09T10:00:00.000Z', by: 'ada', task: 'T1' } as const;
const FORGED = writeMachinePart({ ...head, id: 'b', kind: 'spend', amounts: { usd: 9 } });
const MARKS = [
  '\n',
  '\n',
  '\r\n',
  ' ',
  '  ',
  '\t',
  '- ',
  '## ',
  '`',
  '```',
  '|',
  '|-|\n',
  '**',
  ':',
  '—',
  '<!--',
  '-->',
  '&#60;',
  '---\n',
];
const WORDS = [
  '2026-03-05 ',
  '10:30 ',
  'Work log',
  'Snapshot',
  'Criteria:',
  'check: ',
  'status: ',
  '$5 so far',
  'launched a/DONE eta 9',
  '<<<<<<< ',
  FORGED,
];
const anyText = fc
  .array(
    fc.oneof(
      { weight: 6, arbitrary: fc.constantFrom(...MARKS, ...WORDS) },
      fc.string({ unit: 'binary', maxLength: 3 }),
    ),
    { maxLength: 25, size: 'max' },
  )
  .map((parts) => parts.join(''));
const SEEDED = { seed: 7, numRuns: 400 };

test.each([
  ['oldest first', '## Work log\n- 2026-03-01 a\n- 2026-03-02 b\n```\n', undefined],
  ['newest first', '## Snapshot\ns\n## Work log\n- 2026-03-02 b\n- 2026-03-01 a\n', undefined],
  ['of sections', '# DECISIONS\n## 2026-03-01 a\n- Why: x\n## 2026-03-02 b\n', 'Title'],
])('in a log %s, any text survives and forges nothing', (_, log, heading) => {
  const event = { ...head, kind: 'release' } as const;
  const property = fc.property(anyText, (text) => {
    const added = entryText({ at: head.at, text, heading, machinePart: writeMachinePart(event) });
    const written = spliceLines(log, insertionLine(log) ?? 99, 0, added);
    const { value, problems } = read(written);
    expect(written.replace(added, '')).toBe(log);
    expect(problems).toEqual([]);
    expect(value.entries.map((entry) => entry.event ?? entry.states)).toEqual([undefined, undefined, event]);
    expect(value.entries[2].text).toBe([heading, text.replace(/\r\n?/g, '\n').trim()].filter(Boolean).join('\n'));
  });
  fc.assert(property, SEEDED);
});

test('a signed entry may be wrapped at any space', () => {
  const { privateKey } = generateKeyPairSync('ed25519');
  const why = 'Late - see 1. and 2026-03-05 再看 一遍 -->';
  const signed = { ...head, kind: 'kill', key: publicKeyOf(privateKey), project: 'p', prev: [], hash: 'h', why };
  const line = entryText({
    at: head.at,
    text: 'killed',
    machinePart: writeMachinePart(signed, (json) => signText(json, privateKey)),
  });
  for (const { index } of [...line.matchAll(/ /g)].slice(2)) {
    for (const gap of ['\n', '\r\n  ']) {
      expect(read(line.slice(0, index) + gap + line.slice(index + 1)).value.entries.at(-1).signed?.why).toBe(why);
    }
  }
});

test('no text crashes a reader', () => {
  const property = fc.property(anyText, (text) => {
    for (const reader of [logReader, charterReader, contractReader, resultReader, stateReader]) {
      expect(reader.read(text, 'RESULT.md').problems.every(({ line }) => line >= 1)).toBe(true);
    }
  });
  fc.assert(property, SEEDED);
});
