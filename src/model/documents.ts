// Every Markdown file of the project, as a piece of its memory.
import type { Stamp } from './time.ts';

export interface Link {
  /** As written, without its anchor. */
  target: string;
  line: number;
}

/** What a document's front matter says about how far to trust it. */
export interface Care {
  tier: string;
  verifiedAt: Stamp | null;
  verifier: string;
  covers: string[];
  numbersFrom: string[];
  quarantined: boolean;
  decay: string;
  /** For `banner-date`. */
  timeToLive: number | null;
  bannerDate: Stamp | null;
  /** For `external-results-hook`. */
  hook: string;
  /** It says that it is superseded or archived. */
  retired: boolean;
  supersededBy: string;
  /** The line of each key. */
  lines: Record<string, number>;
}

export interface Doc {
  file: string;
  title: string;
  /** The whole file. */
  text: string;
  /** The same lines, with front matter, fenced code and comments left blank. */
  prose: string;
  links: Link[];
  care: Care;
}

/** The line on which an offset falls, counting from 1. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}
