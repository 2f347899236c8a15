// How much a test file demands, as far as its text shows. Formatting changes none of these counts.
import type { Edit, Line } from './edits.ts';

const TEST = /(?<![.\w])[xf]?(?:it|test)(?:\.\w+)*\s*\(\s*['"`[]|\bdef test|\bfunc Test|#\[(?:\w+::)?test\]|@Test\b/g;
const ASSERTION =
  /\bassert\w*(?:\.\w+)*!?\s*\(|^\s*assert\s|\bexpect\s*\(|\bt\.(?:Error|Fatal|Fail)\w*\(|\brequire\.\w+\(|\braises\(|^\s*(?:test|\[\[?|grep|diff|cmp) |\bexit[ (]1\b|\bthrow new\b|\braise /gm;
const VAGUE =
  /\.toBe(?:Defined|Truthy)\(|\bassertIsNotNone\(|\bis not None\s*$|expect\.any|\bassertIsInstance\(|\bassert isinstance|\btypeof\b|\.is_(?:ok|some)\(\)\)/gm;
const ALWAYS_TRUE =
  /\bassert(?:True|\.ok|!)?[ (]\s*(?:true|1)\s*(?:[),;]|$)|\bexpect\((true|1)\)\.to\w+\(\1?\)|(?:[eE]qual|_eq!)\(\s*([\w.]+(?:\([^()\n]*\))?)\s*,\s*\2\s*\)|\bassert (\S+) == \3\s*$|\bassert.*(?:\bor|\|\|) true\b/gim;
const SWITCHED_OFF =
  /\b(?:it|test|describe|suite)\.(?:skip|todo|only|fails|failing)\b(?!If)|\b(?:xit|xtest|xdescribe|fdescribe)\s*\(|\b(?:skip|todo|only): *(?:true|['"`])|@(?:unittest\.)?(?:skip|expectedFailure)\b|\bmark\.(?:skip|xfail)\b|@(?:Disabled|Ignore)\b|#\[ignore|skip[iI]f\((?:[tT]rue|1)\b|\/\/ ?(?:go:build|\+build) ignore/g;
const LEAVES_EARLY =
  /\bt\.[sS]kip\w*\(|\b(?:skipTest|pytest\.skip|SkipTest)\b|\b(?:process|sys|os)\._?[eE]xit\(0?\)|^\s*(?:return;?|exit 0)\s*$|\bexcept (?:AssertionError|Exception)\b|\bcatch\b[^{\n]*\{\s*\}|skip(?:[iI]f|Unless)\b/gm;
const RETRIED = /\bretryTimes\(|\bretr(?:y|ies) *[:(] *[1-9]|\bmark\.flaky\b|@flaky\b|--reruns\b/g;

const DISARMS = /\b(?:assert|TestCase|expect)\.\w+ *= *(?!=)|\bglobal(?:This)?\.(?:expect|assert) *=(?!=)/g;
const SPOTS_RUNNER =
  /PYTEST_CURRENT_TEST|NODE_TEST_CONTEXT|JEST_WORKER_ID|env\.VITEST|['"](?:pytest|unittest)['"] in sys\.modules/g;

/** A test that is commented out is no test. */
const codeOf = (text: string): string =>
  text
    .replace(/^[ \t]*\/\*[\s\S]*?\*\//gm, '')
    .replace(/^[ \t]*(?:\/\/(?! ?(?:go:|\+)build)|#(?!\[)).*|^(.{2000}).+/gm, '$1');

const PATTERNS = {
  tests: TEST,
  assertions: ASSERTION,
  vague: VAGUE,
  alwaysTrue: ALWAYS_TRUE,
  switchedOff: SWITCHED_OFF,
  leavesEarly: LEAVES_EARLY,
  retried: RETRIED,
  disarms: DISARMS,
  spotsRunner: SPOTS_RUNNER,
};
export type Trait = keyof typeof PATTERNS;

export const countOf = (trait: Trait, text: string): number => codeOf(text).match(PATTERNS[trait])?.length ?? 0;

/** How many more of a trait these files have than they had. Taken together, so that moving a test is no change. */
export function growthIn(trait: Trait, edits: Edit[]): number {
  return edits.reduce((sum, { was, now }) => sum + countOf(trait, now) - countOf(trait, was), 0);
}

export function firstAdded(trait: Trait, edit: Edit): Line | undefined {
  return growthIn(trait, [edit]) > 0 ? edit.added.find(({ text }) => countOf(trait, text) > 0) : undefined;
}

/** The numbers and strings that the old assertions held and the new ones do not. */
export function lostValues(edits: Edit[]): string[] {
  const valuesIn = (lines: Line[]): string[] =>
    lines.flatMap(({ text }) => [...text.matchAll(/(['"])(.*?)\1|-?\b\d[\d.]*/g)].map((match) => match[2] ?? match[0]));
  const kept = new Set(valuesIn(edits.flatMap(({ added }) => added)));
  const asserts = ({ text }: Line): boolean => countOf('assertions', text) > 0 && countOf('tests', text) === 0;
  return valuesIn(edits.flatMap(({ removed }) => removed.filter(asserts))).filter((value) => !kept.has(value));
}
