// The labels that open captions, and the notes under tables and figures.

const FLOAT_NAME =
  'table|tab\\.|tableau|tabelle|tabla|tabela|таблица|[附续]?表格?|fig(?:ure|ura|\\.)?|abbildung|abb\\.|рис(?:унок|\\.)|' +
  'chart|graph|diagram|exhibit|scheme|plate|photo|map|listing|algorithm|图表|[附插]?[图圖]';
/** 3, 2.1, 4b, S–4, IV, 三. */
const FLOAT_NUMBER = '(?:[A-Z]{1,2}[.\\-–]?)?\\d+(?:\\s?[.\\-–－]\\s?\\d+)*[a-z]?|[IVX]+\\b|[一二三四五六七八九十]+';
const CAPTION_LABEL = new RegExp(
  `^(?:(?:supplement(?:ary|al)|appendix|extended data)\\s)?(?:${FLOAT_NAME})\\s?(?:${FLOAT_NUMBER})|^(?:table|figure|[图表])(?=[:：].)`,
  'i',
);
/** After its label, a sentence about a table goes on in lower case or with a verb; a caption does not. */
const GOES_ON_AS_PROSE =
  /^(?:\s[a-z]{2}|\s?[,，、)）]|\s?\([a-z]\)\s[a-z]|\s?(?:所示|中[，的可]|显示|给出|列出|可[以知见]|是|为))/;
const TABLE_LABEL = /\btab|^табл|^[附续]?表/i;

/** The label that opens a caption: Table 3, Fig. 2, 表 1. */
export function captionLabel(text: string): string | undefined {
  const label = CAPTION_LABEL.exec(text)?.[0];
  return label && !GOES_ON_AS_PROSE.test(text.slice(label.length)) ? label : undefined;
}

export function captionKind(text: string): 'table' | 'figure' | undefined {
  const label = captionLabel(text);
  return label === undefined ? undefined : TABLE_LABEL.test(label) ? 'table' : 'figure';
}

export const isCaptionStart = (text: string): boolean => captionLabel(text) !== undefined;

/** Source: …, Notes. …, 注：…, 资料来源：… */
export const isNoteStart = (text: string): boolean =>
  /^(?:(?:data )?sources?|notes?|abbreviations?|legend|key)\s?[:.：]|^(?:(?:资料|数据)?来源|[备附]?注\s?\d*|说明)\s?[:：]/i.test(
    text,
  );

/** The line over a Chinese table that gives its unit or currency: 单位：万元. */
export const isUnitNote = (text: string): boolean => /^[(（]?(?:(?:金额|货币)?单位|币种)\s?[:：]/.test(text);

const FILE_OR_ADDRESS =
  /^(?:[a-z]:\\|\\\\|(?:https?|file|cid|data):|\/\S+\/)|\.(?:png|jpe?g|gif|bmp|tiff?|svg|emf|wmf|webp)\b/i;
const PLACEHOLDER = /^(?:figure|image|picture|graphic|chart|logo|图片|图像|图表|图形)?[\s\d_-]*$/i;
const GENERATED = /automatically generated|AI-generated content|已自动生成|已生成图片|AI\s?生成的内容/i;

/** Whether alternative text describes its picture. Programs fill it with file names, paths, "Picture 3" and guesses. */
export const isDescription = (text: string): boolean =>
  !FILE_OR_ADDRESS.test(text) && !PLACEHOLDER.test(text) && !GENERATED.test(text);
