// The package's bin. It runs the bundle through V8's code cache, which Node 20 does not do by itself.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const filename = join(__dirname, 'main.js');
const cacheFile = join(__dirname, 'main.cache');
// V8 ignores a cache that another version made.
const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });

// The build runs a few commands this way, so that the cache holds the functions that they call.
if (process.env.OVERSEE_WARM_UP) process.on('exit', () => writeFileSync(cacheFile, script.createCachedData()));

script.runInThisContext()(require, __dirname, __filename);
