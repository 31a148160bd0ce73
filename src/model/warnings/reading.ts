// Warnings of the readers of Office files, web pages, text and pictures.
import type { Catalogue } from './codes.js';

export const READING_WARNINGS = {
  'cut-short': ['damaged-content', 'the file is cut short; its end is lost'],
  'character-cut-short': [
    'damaged-content',
    'the text ends in the middle of a {encoding} character; it may be cut short',
  ],
  'part-cut-short': ['damaged-content', 'the part {part} is cut short; its end is lost'],
  'zip-cut-short': ['damaged-content', 'the file is cut short or its zip directory is broken; parts may be missing'],
  'zip-directory-damaged': ['damaged-content', 'the zip directory is incomplete, but every part of the file was found'],
  'tiff-cut-short': ['damaged-content', 'the TIFF file breaks off after page {pages}'],
  'part-damaged': ['damaged-content', 'the part {part} is damaged; some of its content may be lost or wrong'],
  'invalid-characters': ['damaged-content', 'some characters are not valid {encoding}, and are lost'],
  'unclosed-quotation': ['damaged-content', 'a quotation mark is never closed, so all of them were read as text'],
  'sheet-damaged': ['damaged-content', 'some of sheet {sheet} is damaged, and was passed over'],
  'workbook-damaged': ['damaged-content', 'some of the workbook is damaged, and was passed over'],
  'strings-lost': ['damaged-content', 'the table of strings is damaged or missing, so some cells have lost their text'],
  'sheet-list-lost': ['damaged-content', 'the list of sheets is lost, and with it their names and which are hidden'],
  'sheet-missing': ['damaged-content', 'sheet {sheet} is missing from the file'],
  'text-index-lost': [
    'damaged-content',
    "the index of the file's text is lost; text may be missing, garbled or out of order",
  ],
  'slide-list-lost': [
    'damaged-content',
    'the directory of slides is lost; notes are missing, and slides may be out of order',
  ],
  'slide-damaged': ['damaged-page', 'slide {page} could not be read: {cause}'],
  'slide-order-unsure': [
    'doubtful-page',
    'slide {page} has a diagram or scattered text: the order may be wrong, and its arrows are not in the result',
  ],
  'text-under-shape': [
    'doubtful-page',
    'an opaque shape may lie over the text near paragraph {paragraphs}; any words that it covers are in the result',
  ],
  'text-under-box': [
    'doubtful-page',
    'an opaque, positioned box ({element}) may lie over text; any words that it covers are in the result',
  ],
  'seal-skipped': ['skipped-content', 'the seal of a digital signature on page {page} was not read'],
  'picture-format-skipped': ['skipped-content', 'a {format} picture was not looked at, so any text in it was not read'],
  'frame-skipped': ['skipped-content', 'a frame or embedded object was not read: its content is in another file'],
  'linked-pictures-skipped': ['skipped-content', 'pictures that the page only links to were not fetched'],
  'picture-unreadable': ['skipped-content', 'a picture is damaged, linked, or in a form that is not read'],
  'word-6-features-skipped': [
    'skipped-content',
    'pictures and automatic list numbers are not read from a Word 6 or 95 file',
  ],
  'chart-data-skipped': ['skipped-content', "a chart's data was not read"],
  'tick-states-unsaved': [
    'skipped-content',
    'the file does not say which of its tick boxes are ticked, so all are shown empty',
  ],
  'imported-document-skipped': ['skipped-content', 'the imported document {part} was not read'],
  'sheet-object-skipped': ['skipped-content', 'an embedded object or ActiveX control in sheet {sheet} was not read'],
  'formulas-uncalculated': [
    'skipped-content',
    'formulas in sheet {sheet} have no saved result ({cells}); open and save the file in a spreadsheet program',
  ],
  'embedded-object-skipped': ['skipped-content', 'an embedded object, such as an old-style equation, was not read'],
  'in-embedded-object': ['skipped-content', 'in an embedded object, {cause}'],
  'mail-body-sealed': [
    'skipped-content',
    'the message is encrypted, or sealed by its signature, so only its headers were read',
  ],
  'mail-body-damaged': ['damaged-content', 'the formatted text of the message is damaged, so its plain text was read'],
  'mail-characters-lost': [
    'damaged-content',
    'some characters are not valid in the encoding that the message states, and are lost',
  ],
  'outlook-item-fields': [
    'skipped-content',
    'it is an Outlook item of the kind {kind}; its own fields, such as times and places, were not read',
  ],
  'attachment-linked': ['skipped-content', 'the attachment {name} is only a link to a file elsewhere'],
  'chapter-skipped': ['damaged-content', 'the chapter {part} is missing, or in a form that is not read'],
  'ofd-part-missing': ['damaged-page', 'page {page} needs {part}, which the file lacks'],
  'conditional-format-skipped': [
    'skipped-content',
    'a conditional format in sheet {sheet} ({cells}) has a formula that is not evaluated, so those cells keep their usual format',
  ],
} as const satisfies Catalogue;

/** Whether a warning says that the file, or one of its parts, has lost its end. Every such reason ends in `cut-short`. */
export const isCutShort = ({ reason }: { reason?: string }): boolean => reason?.endsWith('cut-short') === true;
