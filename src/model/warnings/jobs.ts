// Warnings about a run's inputs, outputs and pages.
import type { Catalogue } from './codes.js';

export const JOBS_WARNINGS = {
  'folder-read-already': ['skipped-content', 'this folder was read under another name'],
  'nested-zip': ['skipped-content', 'a zip inside a zip is not read'],
  'attachment-not-read': ['skipped-content', 'this attachment is in no format that docstitch reads'],
  'attachments-too-deep': [
    'limit-reached',
    'it lies within more than {depth} files, or among too many attachments, so the files in it were not read',
  ],
  'own-table-skipped': ['skipped-content', 'this is a table that extract wrote, so it is not read as a report'],
  'input-renamed': ['ignored-option', 'another input has its name, so it is {name}'],
  'unused-encoding-pattern': ['ignored-option', 'this pattern of --encoding matches no file'],
  'utf8-read-otherwise': [
    'garbled-text',
    'it was read as {encoding}, but is valid UTF-8; to name only some files, give --encoding "PATTERN={encoding}"',
  ],

  'output-is-a-folder': [
    'ignored-option',
    '-o names a folder here, and the results are in it; only one document in one format (.md, .json, .html, .txt or .jsonl), without --images, goes to a file',
  ],
  'edited-output-kept': ['file-moved-aside', 'it was edited since docstitch wrote it, so it is kept as {backup}'],
  'namesake-output-kept': ['file-moved-aside', 'it is the result of another input, {input}, so it is kept as {backup}'],
  'foreign-output-kept': [
    'file-moved-aside',
    'docstitch has no record of writing this file, so it is kept as {backup}',
  ],
  'earlier-output-left': ['no-text', 'no file was read, so this is left as it was'],
  'cell-text-cut': [
    'limit-reached',
    'a text of {length} characters in column {column} of sheet {sheet} was cut at the {limit} that Excel allows; .jsonl, .csv and .sqlite keep it whole',
  ],
  'no-table-for-csv': ['no-text', 'it has no table, so no CSV file was written'],

  'file-without-text': ['no-text', 'the file has no text'],
  'page-unreadable': ['damaged-page', 'page {page} could not be read: {cause}'],
  'figure-not-drawn': ['skipped-content', 'a figure on page {page} could not be drawn: {cause}'],
  'hidden-left-out': ['hidden-content', 'hidden content was left out ({places}); --hidden include reads it'],
  'pages-past-the-end': ['pages-out-of-range', 'pages {choice} were asked for, but the last page is {last}'],
  'no-fixed-pages': ['ignored-option', 'a {format} file has no fixed pages, so all of it was read'],
  'not-in-stored-json': ['ignored-option', 'this is a stored result, so {what}; convert the original file for that'],
  'unclear-table-merge': ['ignored-option', 'it is "{value}", neither true nor false, so tables are not joined'],
} as const satisfies Catalogue;
