import type { Charter } from '../../model/project.ts';
import { NO_TERMS } from '../../model/terms.ts';
import { oneLine } from '../../model/words.ts';
import type { Reader } from '../format.ts';
import { goalIn, sectionsOf, withoutRegions } from './body.ts';
import { documentOf, textOf } from './values.ts';

/** GLOBAL.md stands in for the charter, without the parts that Hive rewrites by itself. */
export const globalReader: Reader<{ charter: Charter; saysV2: boolean }> = {
  name: 'global',
  read(text, file) {
    const { fields, body, bodyLine, problems } = documentOf(text, file);
    const sections = sectionsOf(body, bodyLine);
    const charter: Charter = {
      file,
      text: withoutRegions(body)
        .replace(/\n{3,}/g, '\n\n')
        .trim(),
      title: sections.find((section) => section.level === 1)?.heading || 'Hive workspace',
      goal: oneLine(goalIn(sections)),
      hypotheses: [],
      nonGoals: [],
      constraints: [],
      budget: {},
      defaults: NO_TERMS,
    };
    return { value: { charter, saysV2: Number(textOf(fields.workspace_version)) >= 2 }, problems };
  },
};
