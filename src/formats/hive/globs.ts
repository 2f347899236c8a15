const STAR_WITHIN = '{*,*/**/*}';

function segmentGlob(segment: string, isLast: boolean): string {
  if (segment === '*') return isLast ? '**/*' : '*/**';
  return segment.replace(/\*/g, (_, at: number) => {
    // A glob of ours holds whatever is beneath a match, so a star at the very end needs no help.
    if (isLast && at === segment.length - 1) return '*';
    return at === 0 ? '**/*' : STAR_WITHIN;
  });
}

/** One of Hive's patterns, where "*" crosses slashes and everything starts at the root, as a glob of ours. */
export function globOf(written: string): string {
  const pattern = written.replace(/\*+/g, '*').replaceAll('[!', '[^');
  if (/^(?:[^*?[]*\/)?\*$/.test(pattern)) return `${pattern}*`;
  const segments = pattern.split('/');
  const glob = segments.map((segment, index) => segmentGlob(segment, index === segments.length - 1)).join('/');
  // Without a slash, ours would match at any depth.
  return /[*?[]/.test(glob) && !glob.includes('/') ? `{${glob},${glob}/**}` : glob;
}
