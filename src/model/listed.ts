const MOST = 6;

/** "a, b, c", and no more than a line of them. */
export function listed(names: string[]): string {
  const more = names.length > MOST ? ` and ${names.length - MOST} more` : '';
  return names.slice(0, MOST).join(', ') + more;
}
