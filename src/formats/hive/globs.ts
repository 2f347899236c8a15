/** One of Hive's patterns, where "*" crosses slashes and everything starts at the root, as a glob of ours. */
export function globOf(pattern: string): string {
  const segments = pattern.replace(/\*+/g, '*').replaceAll('[!', '[^').split('/');
  const glob = segments.map((segment, index) => {
    const isLast = index === segments.length - 1;
    if (segment === '*') return isLast ? '**' : '*/**';
    const [head = '', ...rest] = segment.split('*');
    // A glob of ours already holds whatever is beneath a match, so a star at the very end needs no help.
    const crossing = (part: string, at: number): string =>
      isLast && at === rest.length - 1 && part === ''
        ? '*'
        : `${at === 0 && head === '' ? '**/*' : '{*,*/**/*}'}${part}`;
    return head + rest.map(crossing).join('');
  });
  const joined = glob.join('/');
  // Without a slash, ours would match at any depth.
  return joined !== '**' && /[*?[]/.test(joined) && !joined.includes('/') ? `{${joined},${joined}/**}` : joined;
}
