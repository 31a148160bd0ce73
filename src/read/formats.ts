/** Each format, with the extensions that claim it. */
const EXTENSIONS = {
  pdf: ['pdf'],
  docx: ['docx', 'docm', 'dotx', 'dotm'],
  doc: ['doc', 'dot', 'wps'],
  rtf: ['rtf'],
  odt: ['odt', 'ott'],
  html: ['html', 'htm', 'xhtml'],
  mhtml: ['mht', 'mhtml'],
  wordml: [],
  'flat-opc': [],
  'flat-odf': ['fodt', 'fods', 'fodp'],
  txt: ['txt'],
  xlsx: ['xlsx', 'xlsm', 'xltx', 'xltm'],
  xlsb: ['xlsb'],
  xls: ['xls', 'xlt', 'et'],
  ods: ['ods', 'ots'],
  spreadsheetml: [],
  csv: ['csv'],
  tsv: ['tsv'],
  pptx: ['pptx', 'pptm', 'ppsx', 'potx'],
  ppt: ['ppt', 'pps', 'pot', 'dps'],
  odp: ['odp', 'otp'],
  png: ['png'],
  jpeg: ['jpg', 'jpeg'],
  tiff: ['tif', 'tiff'],
  ofd: ['ofd'],
  epub: ['epub'],
  eml: ['eml'],
  msg: ['msg'],
  stored: [],
} satisfies Record<string, string[]>;

export type Format = keyof typeof EXTENSIONS;

/** The formats that are made of parts. */
export type PackageFormat = Extract<Format, 'docx' | 'odt' | 'xlsx' | 'xlsb' | 'ods' | 'pptx' | 'odp' | 'epub' | 'ofd'>;

/** In lower case, without the dot. */
export const SUPPORTED_EXTENSIONS: readonly string[] = Object.values(EXTENSIONS).flat();

export const extensionOf = (name = ''): string => /\.([^./\\]+)$/.exec(name)?.[1].toLowerCase() ?? '';

/** The format that a file's name claims. */
export function formatByName(name: string | undefined): Format | undefined {
  const extension = extensionOf(name);
  return (Object.keys(EXTENSIONS) as Format[]).find((format) => EXTENSIONS[format].some((e) => e === extension));
}
