import { type Rule, topOf } from './finding.ts';

const TWIN = /^(\S+) is also the id of (.+?)\. /;

/** Two clones may each take the next free number. The reader keeps both, and notes the clash as a problem. */
export const idCollision: Rule = ({ overview }) =>
  overview.project.problems.flatMap(({ file, line, message }) => {
    const [, id, twin] = TWIN.exec(message) ?? [];
    if (!twin) return [];
    const detail = `${id} is the id of both ${file} and ${twin}.`;
    return { kind: 'id-collision', file, line, detail, fix: 'Give the newer one another number.', also: [topOf(twin)] };
  });
