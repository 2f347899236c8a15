import { addTo } from '../../model/collections.ts';

/** Lets `edit` change a text's lines in place. A line that it leaves alone keeps its own ending. */
export function editLines(text: string, edit: (lines: string[]) => void): string {
  const parts = text.split(/(\r\n?|\n)/);
  const before = parts.filter((_, index) => index % 2 === 0);
  const lines = [...before];
  edit(lines);
  if (lines.length === before.length && lines.every((line, index) => line === before[index])) return text;
  const usual = parts[1] ?? '\n';
  const endings = new Map<string | undefined, (string | undefined)[]>();
  for (let index = before.length - 2; index >= 0; index--) addTo(endings, before[index], parts[2 * index + 1]);
  const last = lines.pop() ?? '';
  return lines.map((line) => line + (endings.get(line)?.pop() ?? usual)).join('') + last;
}
