// The demo project's programs and data. Its checks really run them.

export const TRAILS = `from,to,km,climb_m
carpark,bridge,1.2,40
bridge,hut,3.4,310
bridge,falls,2.1,90
falls,hut,1.9,260
hut,summit,2.6,540
hut,tarn,1.5,60
tarn,summit,2.2,480
ferry,lighthouse,4.0,70
`;

export const REQUESTS = `from,to
carpark,summit
carpark,hut
falls,tarn
bridge,summit
ferry,lighthouse
hut,summit
carpark,falls
summit,carpark
tarn,bridge
falls,summit
`;

export const TABLE = `import { readFileSync } from 'node:fs';

export function readTable(path) {
  const [header, ...rows] = readFileSync(path, 'utf8').trim().split(/\\r?\\n/).map((line) => line.split(','));
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}
`;

export const WALK_TIME = `// Five kilometres an hour, and an hour more for every 600 m of climb.
export function minutes({ km, climb_m }) {
  return Math.round(km * 12 + Math.max(0, climb_m) / 10);
}
`;

export const WALK_TIME_TEST = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { minutes } from './walk-time.mjs';

test('a flat kilometre takes twelve minutes', () => assert.equal(minutes({ km: 1, climb_m: 0 }), 12));
test('600 m of climb adds an hour', () => assert.equal(minutes({ km: 5, climb_m: 600 }), 120));
test('going down saves nothing', () => assert.equal(minutes({ km: 1, climb_m: -300 }), 12));
`;

export const TOTAL_TIME = `import { readTable } from '../lib/table.mjs';
import { minutes } from './walk-time.mjs';

const times = readTable('data/trails.csv').map(minutes);
console.log(\`trails=\${times.length} longest=\${Math.max(...times)}\`);
`;

// It walks each trail in one direction only, which is the fault that the result hides.
export const ROUTES = `import { readTable } from '../lib/table.mjs';

const trails = readTable('data/trails.csv');

function reaches(from, to, seen = []) {
  const onward = trails.filter((trail) => trail.from === from && !seen.includes(trail.to));
  return from === to || onward.some((trail) => reaches(trail.to, to, [...seen, from]));
}

const requests = readTable('data/requests.csv');
const found = requests.filter(({ from, to }) => reaches(from, to)).length;
console.log(\`routes found: \${(100 * found) / requests.length}% (\${found}/\${requests.length})\`);
`;

export const FIT_OUTPUT = Array.from(
  { length: 40 },
  (_, step) => `epoch ${step + 1} error ${(4 + 20 / (step + 1)).toFixed(2)} min\n`,
).join('');
