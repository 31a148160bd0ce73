/** By the character set that a Windows font states. */
const OF_CHARSET: Record<number, number> = {
  77: 10000,
  78: 932,
  79: 949,
  80: 936,
  81: 950,
  89: 10007,
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  163: 1258,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
};

/** The primary languages, as Windows numbers them, of each code page but the Western one. */
const LANGUAGES: Record<number, number[]> = {
  874: [0x1e],
  932: [0x11],
  936: [0x04],
  949: [0x12],
  1250: [0x05, 0x0e, 0x15, 0x18, 0x1a, 0x1b, 0x1c, 0x24],
  1251: [0x02, 0x19, 0x22, 0x23, 0x2f],
  1253: [0x08],
  1254: [0x1f],
  1255: [0x0d],
  1256: [0x01, 0x20, 0x29],
  1257: [0x25, 0x26, 0x27],
  1258: [0x2a],
};
const TRADITIONAL_CHINESE = [0x0404, 0x0c04, 0x1404];

/** Nothing for the Western, default and symbol sets. */
export const codePageOfCharset = (charset: number): number | undefined => OF_CHARSET[charset];

export function codePageOfLanguage(language: number): number | undefined {
  if (TRADITIONAL_CHINESE.includes(language)) return 950;
  const entry = Object.entries(LANGUAGES).find(([, languages]) => languages.includes(language & 0x3ff));
  return entry && Number(entry[0]);
}
