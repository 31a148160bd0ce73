/** Characters that stand for something other than themselves. */
export const MARKS = {
  picture: '\x01',
  cell: '\x07',
  shape: '\x08',
  paragraph: '\r',
  fieldBegin: '\x13',
  fieldSeparator: '\x14',
  fieldEnd: '\x15',
  symbol: '(',
};

/** Breaks of line, page and column, and the hyphen that never breaks. */
const PLAIN: Record<string, string> = { '\v': '\n', '\f': '\n', '\x0e': '\n', '\x1e': '-' };

export const plainOf = (character: string): string => PLAIN[character] ?? character;
