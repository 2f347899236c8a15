import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { cleanText } from '../../model/clean-text.ts';

/** How much of each end of the output is read for numbers, and how much of its start is kept on disk. */
const END_BYTES = 1_000_000;
const FILE_BYTES = 50_000_000;

const gap = (bytes: number): string => `\n[${bytes} bytes are left out here]\n`;

/** A check's output, in bounded memory and disk space however much there is. */
export class OutputLog {
  private readonly fd: number | null;
  private readonly start: Buffer[] = [];
  private end: Buffer[] = [];
  private endBytes = 0;
  private total = 0;
  private written = 0;

  constructor(file: string | null) {
    if (file) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    this.fd = file ? openSync(file, 'w') : null;
  }

  add(chunk: Buffer): void {
    if (this.fd !== null && this.total < FILE_BYTES) this.written += writeSync(this.fd, chunk);
    if (this.total < END_BYTES) this.start.push(chunk);
    else {
      this.end.push(chunk);
      this.endBytes += chunk.length;
    }
    if (this.endBytes > 2 * END_BYTES) {
      this.end = [Buffer.concat(this.end).subarray(-END_BYTES)];
      this.endBytes = END_BYTES;
    }
    this.total += chunk.length;
  }

  /** Returns both ends as clean text. */
  close(): string {
    const [start, end] = [Buffer.concat(this.start), Buffer.concat(this.end)];
    const unwritten = this.total - this.written;
    if (this.fd !== null) {
      if (unwritten > end.length) writeSync(this.fd, gap(unwritten - end.length));
      if (unwritten > 0) writeSync(this.fd, end.subarray(-unwritten));
      closeSync(this.fd);
    }
    const dropped = this.total - start.length - end.length;
    return cleanText(Buffer.concat([start, Buffer.from(dropped > 0 ? gap(dropped) : ''), end]).toString());
  }
}

export function tailOf(output: string, lines = 40): string {
  return output.trimEnd().slice(-8000).split('\n').slice(-lines).join('\n');
}
