import { expect, test } from 'vitest';
import { resultReader } from '../../src/formats/swarm/result.ts';

test.each(['Conclusion', 'Key results', 'TL;DR', '结论', '小结'])(
  'a result states what it reached under "%s"',
  (heading) => {
    const { value } = resultReader.read(`# RESULT\nstatus: done\n\n## ${heading}\nRecall is 0.91.\n`, 'RESULT.md');
    expect(value.result.reached).toBe('Recall is 0.91.');
  },
);
