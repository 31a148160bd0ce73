// What the workbench's page is sent of a document. The page imports these types, so this file imports nothing of Node.
import type { ReportPiece } from '../../model/records.js';
import type { JsonDocument } from '../../write/json/form.js';

export interface DocumentView {
  document: JsonDocument;
  /** Whether its pages can be drawn. */
  hasPictures: boolean;
  /** Whether a table has more rows than were sent. */
  isCut: boolean;
}

export interface ConversionView extends DocumentView {
  markdown: string;
}

export interface SourceView extends DocumentView {
  /** For each report, the text that no field used. */
  unused: ReportPiece[][];
}
