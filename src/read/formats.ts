import type { Reader } from './reader.js';

interface FormatEntry {
  extensions: string[];
  /** Readers are loaded when first needed, so that no format pays for another's start-up. */
  load(): Promise<Reader>;
}

const readDelimited = async (): Promise<Reader> => (await import('./sheet/delimited.js')).readDelimited;
const readHtml = async (): Promise<Reader> => (await import('./html/index.js')).readHtml;
const readImage = async (): Promise<Reader> => (await import('./image/index.js')).readImage;

export const FORMATS = {
  pdf: { extensions: ['pdf'], load: async () => (await import('./pdf/index.js')).readPdf },
  docx: { extensions: ['docx', 'docm', 'dotx', 'dotm'], load: async () => (await import('./docx/index.js')).readDocx },
  doc: { extensions: ['doc', 'dot', 'wps'], load: async () => (await import('./doc/index.js')).readDoc },
  rtf: { extensions: ['rtf'], load: async () => (await import('./rtf/index.js')).readRtf },
  odt: { extensions: ['odt', 'ott'], load: async () => (await import('./odt/index.js')).readOdt },
  html: { extensions: ['html', 'htm', 'xhtml'], load: readHtml },
  mhtml: { extensions: ['mht', 'mhtml'], load: readHtml },
  wordml: { extensions: [], load: async () => (await import('./flat/wordml.js')).readWordMl },
  'flat-opc': { extensions: [], load: async () => (await import('./flat/opc.js')).readFlatOpc },
  'flat-odf': {
    extensions: ['fodt', 'fods', 'fodp'],
    load: async () => (await import('./flat/open-document.js')).readFlatOpenDocument,
  },
  txt: { extensions: ['txt'], load: async () => (await import('./text/index.js')).readText },
  xlsx: {
    extensions: ['xlsx', 'xlsm', 'xltx', 'xltm'],
    load: async () => (await import('./sheet/xlsx/index.js')).readXlsx,
  },
  xlsb: { extensions: ['xlsb'], load: async () => (await import('./sheet/xlsb/index.js')).readXlsb },
  xls: { extensions: ['xls', 'xlt', 'et'], load: async () => (await import('./sheet/xls/index.js')).readXls },
  ods: { extensions: ['ods', 'ots'], load: async () => (await import('./sheet/ods/index.js')).readOds },
  spreadsheetml: { extensions: [], load: async () => (await import('./sheet/spreadsheetml.js')).readSpreadsheetMl },
  csv: { extensions: ['csv'], load: readDelimited },
  tsv: { extensions: ['tsv'], load: readDelimited },
  pptx: {
    extensions: ['pptx', 'pptm', 'ppsx', 'potx'],
    load: async () => (await import('./slides/pptx/index.js')).readPptx,
  },
  ppt: { extensions: ['ppt', 'pps', 'pot', 'dps'], load: async () => (await import('./slides/ppt/index.js')).readPpt },
  odp: { extensions: ['odp', 'otp'], load: async () => (await import('./slides/odp.js')).readOdp },
  png: { extensions: ['png'], load: readImage },
  jpeg: { extensions: ['jpg', 'jpeg'], load: readImage },
  tiff: { extensions: ['tif', 'tiff'], load: readImage },
} satisfies Record<string, FormatEntry>;

export type Format = keyof typeof FORMATS;

/** In lower case, without the dot. */
export const SUPPORTED_EXTENSIONS: readonly string[] = Object.values(FORMATS).flatMap((format) => format.extensions);

export const extensionOf = (name = ''): string => /\.([^./\\]+)$/.exec(name)?.[1].toLowerCase() ?? '';

/** The format that a file's name claims. */
export function formatByName(name: string | undefined): Format | undefined {
  const extension = extensionOf(name);
  return (Object.keys(FORMATS) as Format[]).find((format) => FORMATS[format].extensions.some((e) => e === extension));
}
