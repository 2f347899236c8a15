/** Shares `room` lines among parts that want these many: the small ones get all they want, the rest equal shares. */
export function share(wanted: number[], room: number): number[] {
  const given = wanted.map(() => 0);
  let left = Math.max(0, room);
  const smallestFirst = [...wanted.keys()].sort((a, b) => (wanted[a] ?? 0) - (wanted[b] ?? 0));
  for (const [place, index] of smallestFirst.entries()) {
    given[index] = Math.min(wanted[index] ?? 0, Math.floor(left / (wanted.length - place)));
    left -= given[index];
  }
  return given;
}

/** The width of the threads and the inbox. On a wide screen the latest entries stand beside them. */
export function mainColumn(width: number): number {
  return width >= 170 ? Math.floor(width * 0.62) : width;
}

/** How many lines the charter and the budget may take. */
export function headerRoom(height: number): number {
  if (height < 10) return 0;
  return height < 20 ? 3 : Math.floor(height / 4) + 1;
}
