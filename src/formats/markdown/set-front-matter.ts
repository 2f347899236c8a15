import { careKey } from './document.ts';
import { editLines } from './edit-lines.ts';

const scalar = (value: string): string =>
  /^[\p{L}\d](?:[\p{L}\d_./-]|:(?=\d))*$/u.test(value) ? value : JSON.stringify(value);

/** Sets top-level keys where they stand, and adds those that are missing. Every other byte stays. */
export function withFrontMatter(text: string, values: Record<string, string>): string {
  return editLines(text, (lines) => {
    const isFence = (line = ''): boolean => /^---[ \t]*(?:ya?ml)?[ \t]*$/i.test(line);
    if (!isFence(lines.find((line) => line !== ''))) lines.unshift('---', '---', '');
    const start = lines.findIndex(isFence);
    for (const [key, value] of Object.entries(values)) {
      const end = lines.findIndex((line, index) => index > start && isFence(line));
      const at = lines.slice(0, end).findIndex((line) => careKey(line.split(':')[0] ?? '') === key);
      if (at < 0) lines.splice(end, 0, `${key}: ${scalar(value)}`);
      else {
        const [, label, comment = ''] = /^([^:]*):.*?(\s+#.*)?$/.exec(lines[at] ?? '') ?? [];
        const continued = lines.slice(at + 1).findIndex((line) => !/^[ \t]+\S|^- /.test(line));
        lines.splice(at, 1 + continued, `${label}: ${scalar(value)}${comment}`);
      }
    }
  });
}
