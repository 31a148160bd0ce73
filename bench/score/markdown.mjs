// Reads any converter's Markdown into comparable blocks, so that no style of markup is favoured.

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu;
const ITEM = /^\s*(?:[-*+]|\d{1,3}[.)])\s+/;
const FENCE = /^\s*```/;
const FOOTNOTE = /^\[\^[^\]]+\]:/;
const ALL_BOLD = /^\s*\*{2,3}[^*]+\*{2,3}\s*$/;
const PIPE_RULE = /^\s*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?\s*$/;

/** Words, and single Chinese or Japanese characters; punctuation and case are dropped. */
export const tokens = (text) => text.normalize('NFKC').toLowerCase().match(TOKEN) ?? [];

/** Letters and digits only: the form in which snippets and cells are compared. */
export const squeeze = (text) => tokens(text).join('');

const FORMULA = /(?<!\\)\$\$[^$]+\$\$|(?<!\\)\$[^$\n]+\$|\\\(.+?\\\)|\\\[.+?\\\]/g;
const GREEK =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho - sigma tau upsilon phi chi psi omega'.split(
    ' ',
  );
const FUNCTION =
  /^(?:(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|log|ln|exp|lim|max|min|sup|inf|arg|det|dim|deg|ker|gcd|mod)$/;

/** LaTeX as the letters and digits that it prints. */
const printed = (latex) =>
  latex.replace(/\\(?:begin|end)\{[^}]*\}(?:\{[lcr| ]+\})?/g, ' ').replace(/\\\\|\\([A-Za-z]+)/g, (_, name = '') => {
    const letter = GREEK.indexOf(name.toLowerCase().replace(/^var/, ''));
    return letter >= 0 ? String.fromCharCode(0x3b1 + letter) : FUNCTION.test(name) ? ` ${name} ` : ' ';
  });

function plain(inline) {
  return inline
    .replace(FORMULA, printed)
    .replace(/!\[[^\]]*\]\([^)]*\)/g, ' ')
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/<(?:br|\/p|\/li)\s*\/?>/gi, ' ')
    .replace(/(?<!\\)<\/?[a-z][a-z0-9]*(?:\s[^<>]*)?>/gi, '')
    .replace(/&#(x?)([0-9a-f]+);/gi, (_, hex, n) => String.fromCodePoint(parseInt(n, hex ? 16 : 10)))
    .replace(/&([a-z]+);/g, (whole, name) => ENTITIES[name] ?? whole)
    .replace(/(?<!\\)\*/g, '')
    .replace(/\\([!-/:-@[-`{-~])/g, '$1');
}

/** Rows of cells with spans -> a grid in which every slot holds the cell that covers it. */
function tableBlock(rows) {
  const grid = rows.map(() => []);
  rows.forEach((row, r) => {
    let c = 0;
    for (const cell of row) {
      while (grid[r][c]) c++;
      for (let y = r; y < Math.min(r + cell.rowspan, rows.length); y++)
        for (let x = c; x < c + cell.colspan; x++) grid[y][x] = cell;
    }
  });
  return {
    kind: 'table',
    rows,
    grid,
    text: rows
      .flat()
      .map((cell) => cell.text)
      .join(' '),
  };
}

/** Cuts text into prose and outermost HTML tables, alternately; a nested table is reduced to its text. */
function cutAtTables(markdown) {
  const parts = [''];
  let depth = 0;
  for (const piece of markdown.split(/(?<!\\)(<\/?table\b[^>]*>)/i)) {
    if (/^<table\b/i.test(piece)) {
      if (depth++ === 0) parts.push('');
    } else if (/^<\/table\b/i.test(piece) && depth > 0) {
      if (--depth === 0) parts.push('');
    } else {
      parts[parts.length - 1] += depth > 1 ? piece.replace(/<\/?t[rdh]\b[^>]*>/gi, ' ') : piece;
    }
  }
  return parts;
}

function htmlTable(html) {
  const caption = /<caption\b[^>]*>([\s\S]*?)<\/caption>/i.exec(html)?.[1] ?? '';
  const span = (attrs, name) => Number(new RegExp(`${name}\\s*=\\s*["']?(\\d+)`, 'i').exec(attrs)?.[1] ?? 1);
  const rows = html
    .split(/<tr\b[^>]*>/i)
    .slice(1)
    .map((row) =>
      [...row.matchAll(/<t[dh]\b([^>]*)>([\s\S]*?)<\/t[dh]>/gi)].map(([, attrs, text]) => ({
        text: plain(text),
        rowspan: span(attrs, 'rowspan'),
        colspan: span(attrs, 'colspan'),
      })),
    );
  return [{ kind: 'paragraph', text: plain(caption) }, tableBlock(rows)];
}

function pipeTable(lines) {
  const cells = (line) =>
    line
      .trim()
      .replace(/^\||(?<!\\)\|$/g, '')
      .split(/(?<!\\)\|/);
  return tableBlock(
    lines
      .filter((_, i) => i !== 1)
      .map((line) => cells(line).map((text) => ({ text: plain(text), rowspan: 1, colspan: 1 }))),
  );
}

function textBlocks(markdown) {
  const lines = markdown.split(/\r?\n/);
  const blocks = [];
  let open = null;
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i].replace(/^(?:>\s?)+/, '');
    const heading = /^(#{1,6})\s+(.*)/.exec(line);
    if (FENCE.test(line) && lines.slice(i + 1).some((later) => FENCE.test(later))) {
      const start = i + 1;
      for (i = start; !FENCE.test(lines[i]); ) i++;
      blocks.push({ kind: 'paragraph', text: lines.slice(start, i).join(' ') });
      open = null;
    } else if (line.includes('|') && lines[i + 1]?.includes('|') && PIPE_RULE.test(lines[i + 1])) {
      const start = i++;
      while (lines[i + 1]?.includes('|')) i++;
      blocks.push(pipeTable(lines.slice(start, i + 1)));
      open = null;
    } else if (heading) {
      blocks.push({ kind: 'heading', level: heading[1].length, text: plain(heading[2]) });
      open = null;
    } else if (!line.trim()) {
      open = null;
    } else if (ITEM.test(line)) {
      open = { kind: 'item', text: plain(line) };
      blocks.push(open);
    } else if (open && !FOOTNOTE.test(line)) {
      open.text += ` ${plain(line)}`;
    } else {
      open = { kind: 'paragraph', text: plain(line), bold: ALL_BOLD.test(line) };
      blocks.push(open);
    }
  }
  return blocks;
}

/** Headings, paragraphs, list items and tables (pipe or HTML) in order; each has `key`, its squeezed text. */
export function readBlocks(markdown) {
  const flat = markdown
    .replace(/<!--[\s\S]*?-->/g, '')
    .replace(/^\$\$\n([^$]+)\n\$\$$/gm, (_, latex) => `$$${latex.replaceAll('\n', ' ')}$$`);
  return cutAtTables(flat)
    .flatMap((part, i) => (i % 2 ? htmlTable(part) : textBlocks(part)))
    .map((block) => ({ ...block, key: squeeze(block.text) }))
    .filter((block) => block.key);
}
