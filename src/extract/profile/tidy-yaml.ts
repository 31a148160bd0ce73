// YAML as it comes from a Chinese keyboard or a word processor. Lines keep their numbers.

const QUOTED_OR_COMMENT = /((?<=^|[\s[{,:，：])(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')|(?<=^|\s)#.*)/;
/** Texts with commas between them, and no brackets around. */
const BARE_LIST = /^(\s*[\p{L}\p{N}_]+: +)(?=[^#]*[,，、])([^\s"'#:[\]{}][^"'#:[\]{}]*?[^\s"'#:[\]{},])(?=\s*$|\s+#)/u;
const CURLY_QUOTED = /(?<=[:：[,，、-]\s{0,4})[“”]([^“”"']*)[“”](?=\s*(?:[,，、\]}#]|$))/g;
const INDENT_WIDTH = 2;

const outsideQuotes = (line: string, change: (part: string) => string): string =>
  line
    .split(QUOTED_OR_COMMENT)
    .map((part, i) => (i % 2 ? part : change(part)))
    .join('');

function tidyLine(line: string): string {
  const indented = line
    .replace(/^[\t \u00a0\u3000]+/, (indent) =>
      indent.replace(/[\t\u3000]/g, ' '.repeat(INDENT_WIDTH)).replace(/\u00a0/g, ' '),
    )
    .replace(/^(\s*[\p{L}\p{N}_.-]+)\s*(?:：|:\u00a0|:(?=[^\s/]))/u, '$1: ');
  // A pattern means each of its characters.
  if (/^\s*pattern:/i.test(indented)) return indented;
  const listed = outsideQuotes(indented, (part) => part.replace(CURLY_QUOTED, "'$1'")).replace(BARE_LIST, '$1[$2]');
  let depth = 0;
  const tidyBare = (part: string): string =>
    part.replace(/[[{]|[\]}]|[，、]|(?<=(?:^|[{,，])\s*[a-zA-Z]+)(?:：|:(?=[^\s,\]/]))/g, (mark) => {
      if ('[{'.includes(mark)) depth++;
      else if (']}'.includes(mark)) depth--;
      else if (depth > 0) return '，、'.includes(mark) ? ', ' : ': ';
      return mark;
    });
  return outsideQuotes(listed, tidyBare);
}

/** Mends tabs in indents, full-width colons and commas, curly quotes, a list with no brackets, and a colon with no space. */
export const tidyYaml = (text: string): string =>
  text
    .replace(/^\ufeff/, '')
    .split(/\r\n?|\n/)
    .map(tidyLine)
    .join('\n');
