// npm run bench [peer [SIZE...] | shapes [NAME...] | feel]
import { cpus, totalmem } from 'node:os';
import { againstPeer, SIZES } from './against-peer.ts';
import { feel } from './feel.ts';
import { shapes } from './shapes.ts';

const PARTS: Record<string, (only: string[]) => Promise<void>> = {
  peer: (only) => againstPeer(only.length > 0 ? only : Object.keys(SIZES)),
  shapes,
  feel,
};

const [part = 'peer', ...only] = process.argv.slice(2);
const run = PARTS[part];
if (!run) throw new Error(`Choose one of ${Object.keys(PARTS).join(', ')}.`);
console.log(`${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`);
void run(only);
