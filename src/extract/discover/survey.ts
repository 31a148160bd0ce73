import type { Document } from '../../model/document.js';
import type { Profile } from '../../model/profile.js';
import { bareLabel } from '../../text/labels.js';
import { type Analysis, analyse } from '../analyse.js';
import { rolesOf } from '../details.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { layOut } from '../layout/index.js';
import { type Piece, piecesOf } from '../layout/piece.js';
import { type Vocabulary, vocabularyOf } from '../profile/vocabulary.js';
import { splitReports } from '../reports/split.js';

export interface SurveyedField {
  label: string;
  /** Its start, if it is long. */
  value: string;
  /** It was ticked among options. */
  choice: boolean;
  /** This file alone does not show it to be a label: it is only a short text with another beside it. */
  doubtful: boolean;
  /** It has a delimiter or a box of its own, or is worded as a label. */
  marked: boolean;
}

export interface SurveyedReport {
  /** The lines of its title. */
  title: string[];
  fields: SurveyedField[];
  /** The headings of its item tables. */
  columns: string[];
}

/** What one file shows of titles and labels. Plain data, and small. */
export interface Survey {
  reports: SurveyedReport[];
}

const LONGEST_SAMPLE = 60;
const LONGEST_LOOSE_TEXT = 40;
const MOST_FIELDS = 2000;
/** A pair that scores less is kept only if its label recurs in the pile beside different values. */
const SURE_SCORE = 3;

function surveyReport(analysis: Analysis, vocabulary: Vocabulary): SurveyedReport {
  const { report, matches, tables } = analysis;
  const roleOf = rolesOf(analysis);
  const fieldOf = (label: Piece, value: string, choice: boolean, doubtful: boolean): SurveyedField => ({
    label: bareLabel(label.text),
    value: value.slice(0, LONGEST_SAMPLE),
    choice,
    doubtful,
    marked: label.delimited || label.caption === label || vocabulary.wording(label.text) >= CLEAR_WORDING,
  });
  const found = matches.map(({ label, text, strategies, verdict }) =>
    fieldOf(label, text, strategies.includes('choice'), verdict.total < SURE_SCORE),
  );
  const loose = piecesOf(report.rows).flatMap((piece) => {
    const isLoose = roleOf(piece) === 'unused' && !piece.row.furniture && piece.text.length <= LONGEST_LOOSE_TEXT;
    if (!isLoose || vocabulary.wording(piece.text) <= -CLEAR_WORDING) return [];
    const neighbour = [piece.right, piece.boxed ? piece.below : undefined].find(
      (each) => each && roleOf(each) === 'unused',
    );
    return neighbour ? fieldOf(piece, neighbour.text, false, true) : [];
  });
  return {
    title: report.title ? [report.title.text, ...report.title.more.slice(0, 1).map((piece) => piece.text)] : [],
    fields: [...found, ...loose].slice(0, MOST_FIELDS),
    columns: tables.flatMap((table) => table.columns.map((column) => column.label)).slice(0, MOST_FIELDS),
  };
}

export function surveyOf(document: Document, profile?: Profile): Survey {
  const vocabulary = vocabularyOf(profile);
  const reports = splitReports(layOut(document, vocabulary), vocabulary);
  return {
    reports: reports.map((report) =>
      surveyReport(
        analyse(report, vocabulary, () => {}),
        vocabulary,
      ),
    ),
  };
}
