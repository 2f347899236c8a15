import { describe, expect, test } from 'vitest';
import { OBJECTION_KINDS } from '../../src/model/rerun.ts';
import { call } from '../review/support.ts';
import { SAMPLES, SWARM_SAMPLES, swarmSample } from '../support/samples.ts';

const isFinding = ({ kind }) => !OBJECTION_KINDS.includes(kind) || kind === 'log-rewritten' || kind === 'over-cap';
const named = (breaks) => breaks.map(({ kind, file }) => `${kind} ${file}`).sort();

describe.skipIf(!SAMPLES).each(SWARM_SAMPLES)('%s', (name) => {
  test('doctor finds the planted breaks, nothing else, and names no clean file', async () => {
    const { repo, truth } = swarmSample(name);
    const { json, exit } = await call(repo, 'doctor');
    // Whether a run is overdue depends on the day.
    const timeless = json.findings.filter(({ kind }) => kind !== 'overdue-run');
    expect(named(timeless)).toEqual(named(truth.breaks.filter(isFinding)));
    const files = json.findings.flatMap(({ file, also }) => [file, ...also.map((place) => place.file)]);
    expect(files.filter((file) => truth.clean_files.includes(file))).toEqual([]);
    expect(exit).toBe(1);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('sync ends what STATE overclaims, and changes nothing when run again', async () => {
    const { repo } = swarmSample(name);
    await call(repo, 'sync');
    const kinds = (await call(repo, 'doctor')).json.findings.map(({ kind }) => kind);
    expect(kinds).not.toContain('state-overclaims');
    expect(kinds).toContain('over-cap');
    expect((await call(repo, 'sync')).json.changes).toEqual([]);
  });
});
