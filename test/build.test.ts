import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN } from './support/repo.ts';

const ASK_V8 = `const { readFileSync: read } = require('fs');
const script = new (require('vm').Script)(read(process.argv[1] + '.js', 'latin1'), { cachedData: read(process.argv[1] + '.cache') });
process.stdout.write(String(script.cachedDataRejected));`;

// A refused cache changes no answer, so nothing else would notice that every command had become slower.
test.each(['plain', 'screen'])("V8 accepts the %s bundle's code cache", (name) => {
  expect(execFileSync(process.execPath, ['-e', ASK_V8, join(dirname(BIN), name)], { encoding: 'utf8' })).toBe('false');
});
