import type { Target } from '../model/ids.ts';
import type { Overview } from '../model/overview.ts';
import type { Problem, Project } from '../model/project.ts';
import type { Packing } from './packing.ts';

export interface Parsed<Value> {
  value: Value;
  problems: Problem[];
}

/** Turns one file into plain JSON. The result is cached, so it may depend on nothing but these arguments. */
export interface Reader<Value> {
  name: string;
  /** A larger file is refused. The default suits a document that a person reads through. */
  maxMegabytes?: number;
  packing?: Packing<Value>;
  read(text: string, file: string): Parsed<Value>;
}

/** A project's files, by their paths from its root. */
export interface Source {
  /** Hidden entries included; empty where there is no such folder. */
  list(dir: string): { files: string[]; dirs: string[] };
  /** Null for a file that is missing or unreadable. Its problems, and those of its reader, go to `problems`. */
  parse<Value>(file: string, reader: Reader<Value>): Value | null;
  text(file: string): string | null;
  /** What `make` returns, cached until `inputs` or a file that it read changes. It lists every folder that it reads in. */
  remember<Value>(dir: string, inputs: unknown, make: () => Value, packing?: Packing<Value>): Value;
  problems: Problem[];
}

/** Applied under the project's lock, to the text that the file has by then. */
export interface FileEdit {
  file: string;
  apply(text: string): string;
}

export type StatusChange =
  /** Also renews the actor's own claim. */
  | { kind: 'claim'; until: number }
  | { kind: 'release' }
  | { kind: 'note'; text: string }
  | { kind: 'status'; status: string }
  | { kind: 'block'; reason: string }
  | { kind: 'unblock' }
  /** A block that the overseer's answer lifts. */
  | { kind: 'escalate'; question: string }
  /** Follows the writing of a RESULT that says the work is done. */
  | { kind: 'deliver' };

export interface BriefSection {
  heading: string;
  text: string;
}

/** How a format that keeps its own status, claims and notes has them written. They then stay out of the LOG. */
export interface OwnStatus {
  /** Call it and apply its edits under one lock. It throws a `Refusal` for a change that the format does not allow. */
  edits(source: Source, target: Target, change: StatusChange, by: string): FileEdit[];
  /** Where `deliver` writes a task's RESULT. */
  resultFile(target: Target): string;
  /** What the format adds to a brief, the most needed first. */
  brief(source: Source, target: Target): BriefSection[];
}

/** A layout of files that reads into the one model. */
export interface Format {
  name: Project['format'];
  /** Whether a folder is the root of such a project. */
  detect(source: Pick<Source, 'list'>): boolean;
  /** `focus` is a reference to a task or thread: the format may leave out threads that it cannot mean. */
  read(source: Source, focus?: string): Omit<Project, 'problems'>;
  /** The record is the files that describe the work, as opposed to the work. */
  isRecord(path: string): boolean;
  /** Brings the files that summarise the project in line with the evidence, for these tasks and threads or for all. */
  restate?(source: Source, overview: Overview, subjects?: string[]): FileEdit[];
  ownStatus?: OwnStatus;
}
