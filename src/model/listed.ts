const MOST = 6;

/** "a, b, c", and no more than a line of them. */
export function listed(names: string[], most = MOST): string {
  const more = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + more;
}
