function shown(value) {
  if (typeof value !== 'number') return String(value ?? '');
  return Number.isInteger(value) || Math.abs(value) >= 100
    ? value.toFixed(0)
    : value.toFixed(Math.abs(value) < 10 ? 3 : 1);
}

/** A row for each tool and a column for each figure. */
export function markdownTable(title, tools) {
  const figures = [...new Set(Object.values(tools).flatMap(Object.keys))];
  const rows = Object.entries(tools).map(([tool, values]) => [tool, ...figures.map((figure) => shown(values[figure]))]);
  const header = [title, ...figures];
  const widths = header.map((name, x) => Math.max(3, name.length, ...rows.map((row) => row[x].length)));
  return [header, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((text, x) => text.padEnd(widths[x])).join(' | ')} |`)
    .join('\n');
}
