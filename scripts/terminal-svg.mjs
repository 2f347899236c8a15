// Draws what a terminal emulator holds, cell by cell.

export const PALETTES = {
  dark: {
    background: '#15181e',
    foreground: '#d4d8e0',
    colors: ['#15181e', '#f0717a', '#8fce7c', '#e5c07b', '#6aa5f0', '#d090e8', '#5fc4d4', '#d4d8e0'],
  },
  light: {
    background: '#ffffff',
    foreground: '#24292f',
    colors: ['#24292f', '#cf222e', '#1a7f37', '#9a6700', '#0969da', '#8250df', '#1b7c83', '#6e7781'],
  },
};

const [CELL, ROW, PADDING] = [8.4, 18, 14];

const escaped = (text) => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function styleOf(cell, palette) {
  const color = (isDefault, isRgb, value, fallback) => {
    if (isDefault) return fallback;
    return isRgb ? `#${value.toString(16).padStart(6, '0')}` : palette.colors[value % 8];
  };
  const ink = color(cell.isFgDefault(), cell.isFgRGB(), cell.getFgColor(), palette.foreground);
  const paper = color(cell.isBgDefault(), cell.isBgRGB(), cell.getBgColor(), palette.background);
  const [fill, background] = cell.isInverse() ? [paper, ink] : [ink, paper];
  const traits = [
    cell.isBold() && ' font-weight="bold"',
    cell.isDim() && ' opacity=".6"',
    cell.isItalic() && ' font-style="italic"',
  ];
  return { background, attributes: `fill="${fill}"${traits.filter(Boolean).join('')}` };
}

/** Neighbouring cells that can be drawn as one: a word, or a stretch of a bar. */
function runsOf(line, palette) {
  const runs = [];
  for (let column = 0; column < line.length; column++) {
    const cell = line.getCell(column);
    if (cell.getWidth() === 0) continue;
    const text = cell.getChars() || ' ';
    const run = {
      ...styleOf(cell, palette),
      column,
      width: cell.getWidth(),
      text,
      kind: /[!-~]/.test(text) ? 'word' : text,
    };
    const last = runs.at(-1);
    if (last?.kind === run.kind && last.attributes === run.attributes && last.background === run.background) {
      last.text += text;
      last.width += run.width;
    } else runs.push(run);
  }
  return runs;
}

function drawRun({ column, width, text, kind, attributes, background }, row, palette) {
  const [x, y, size] = [PADDING + column * CELL, PADDING + row * ROW, width * CELL].map((value) => value.toFixed(1));
  const box = (inset, paint) =>
    `<rect x="${x}" y="${Number(y) + inset}" width="${size}" height="${ROW - 2 * inset}" ${paint} shape-rendering="crispEdges"/>`;
  const under = background === palette.background ? '' : box(0, `fill="${background}"`);
  if (kind === ' ') return under;
  if (kind === '█' || kind === '░') return under + box(2, `${attributes}${kind === '░' ? ' fill-opacity=".3"' : ''}`);
  return `${under}<text x="${x}" y="${Number(y) + 14}" textLength="${size}" ${attributes}>${escaped(text)}</text>`;
}

export function svgOf(emulator, palette = PALETTES.dark) {
  const buffer = emulator.buffer.active;
  const rows = Array.from({ length: emulator.rows }, (_, row) =>
    runsOf(buffer.getLine(buffer.viewportY + row), palette)
      .map((run) => drawRun(run, row, palette))
      .join(''),
  );
  const [width, height] = [Math.ceil(emulator.cols * CELL) + 2 * PADDING, emulator.rows * ROW + 2 * PADDING];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14">
<rect width="100%" height="100%" rx="8" fill="${palette.background}"/>
${rows.filter(Boolean).join('\n')}
</svg>\n`;
}
