// From matched labels to fields: standard keys, parsed values, entities, and the checks that a profile asks for.
import { groupBy, shareOf } from '../../model/numbers.js';
import type { KeyRule } from '../../model/profile.js';
import type { Field } from '../../model/records.js';
import type { Warn } from '../../model/warnings.js';
import { bareLabel } from '../../text/labels.js';
import { isOnSheet, type Piece, type Row, textOfRow } from '../layout/piece.js';
import { parseValue } from '../parse/index.js';
import type { NameMatch, Vocabulary } from '../profile/vocabulary.js';
import type { Match } from '../values/index.js';
import { findEntities } from './entities.js';
import { agree } from './merge.js';

/** A logistic curve from a pair's score to its chance of being right. bench/extraction.mjs checks it. */
const CONFIDENCE = { even: 2.6, slope: 0.95, perFurtherLine: 0.96, most: 0.99 };
/** For an entry that was typed or written onto a printed form, in its own size and off the label's baseline. */
const UNEVEN_CONFIDENCE = 0.77;
const TYPO_CONFIDENCE = 0.9;
const UNPARSED_CONFIDENCE = 0.7;
const PATTERN_CONFIDENCE = 0.9;

const hundredths = (value: number): number => Math.round(value * 100) / 100;
const labelOf = (piece: Piece): string =>
  bareLabel(piece.text)
    .replace(/(?<=\p{sc=Han})\n(?=\p{sc=Han})/gu, '')
    .replace(/\s*[\n\t]\s*/g, ' ');

const isUneven = ({ label, value }: Match): boolean =>
  label.row.panel.kind === 'page' &&
  value.some((piece) => Math.abs(piece.y1 - label.y1) > 0.02 && piece.size !== label.size);

/** `unevenShare` is of the report's entries: on a form that is filled in unevenly, even a neat pair is less sure. */
function confidenceOf(match: Match, unevenShare: number): number {
  const { label, value, verdict } = match;
  const chance = CONFIDENCE.most / (1 + Math.exp(-CONFIDENCE.slope * (verdict.total - CONFIDENCE.even)));
  const lines = new Set(value.map((piece) => piece.row)).size;
  const certainty = value.reduce((least, piece) => Math.min(least, piece.certainty), Math.sqrt(label.certainty));
  const doubt = (1 - UNEVEN_CONFIDENCE) * (isUneven(match) ? 1 : unevenShare);
  return chance * certainty * (1 - doubt) * (lines > 1 ? CONFIDENCE.perFurtherLine : 1);
}

/** A label that is one character off is a slip only if the report does not have that key spelled rightly. */
function keysOf(matches: readonly Match[], type: string | null, vocabulary: Vocabulary): (NameMatch | undefined)[] {
  const keys = matches.map(({ label, group }) => {
    const grouped = group && vocabulary.keyOf(`${bareLabel(group.text)} ${bareLabel(label.text)}`, type);
    return grouped && !grouped.meant ? grouped : vocabulary.keyOf(label.text, type);
  });
  const exact = groupBy(
    matches.filter((_, i) => keys[i] && !keys[i].meant),
    (match) => match.group,
  );
  return keys.map((key, i) => {
    const isTaken =
      key?.meant &&
      exact.get(matches[i].group)?.some(({ label }) => vocabulary.keyOf(label.text, type)?.name === key.name);
    return isTaken ? undefined : key;
  });
}

/** A running header gives its fields on every page; a report needs them once. */
function withoutRestated(matches: readonly Match[]): Match[] {
  const firsts = new Map<string, Match>();
  return matches.filter((match) => {
    const id = `${match.label.text}\n${match.text}`;
    const first = firsts.get(id) ?? match;
    firsts.set(id, first);
    const [row, firstRow] = [match.label.row, first.label.row];
    return first === match || ((row.part === firstRow.part || isOnSheet(row)) && !row.furniture && !firstRow.furniture);
  });
}

function entitiesOf(key: string, rule: KeyRule, fields: readonly Field[], rows: readonly Row[]): Field[] {
  const isLabelled = fields.some((field) => field.key === key && field.value);
  if (isLabelled || (!rule.pattern && rule.oneOf.length === 0)) return [];
  const places = rule.from
    ? fields.filter((field) => field.key === rule.from)
    : rows.map((row) => ({ value: textOfRow(row), confidence: PATTERN_CONFIDENCE, source: row.pieces[0].source, row }));
  return findEntities(
    places.map((place) => place.value),
    rule,
  ).map(({ index, text }) => {
    const place = places[index];
    const piece = 'row' in place ? place.row.pieces.find((each) => each.text.includes(text)) : undefined;
    const confidence = place.confidence * (piece?.certainty ?? 1);
    return { key, label: null, value: text, confidence, source: piece?.source ?? place.source };
  });
}

function settleRepeats(fields: Field[], rules: ReadonlyMap<string, KeyRule>, warn: Warn): Field[] {
  const dropped = new Set<Field>();
  for (const [key, all] of groupBy(fields, (field) => field.key)) {
    const repeat = key === null ? 'all' : rules.get(key)?.repeat;
    const filled = all.filter((field) => field.value);
    const kept = (filled.length ? filled : all).at(repeat === 'last' ? -1 : 0);
    if (repeat === 'first' || repeat === 'last') for (const field of all) if (field !== kept) dropped.add(field);
    if (repeat || agree(filled) || filled[0].label === null) continue;
    const values = filled.slice(0, 5).map((field) => `"${field.value.slice(0, 40)}"`);
    warn('conflicting-values', `${key} has ${filled.length} values: ${values.join(', ')}`);
  }
  return fields.filter((field) => !dropped.has(field));
}

export interface Mapping {
  type: string | null;
  /** The report's rows, for patterns that need no label. */
  rows: readonly Row[];
  warn: Warn;
}

export function mapKeys(all: readonly Match[], vocabulary: Vocabulary, { type, rows, warn }: Mapping): Field[] {
  const { profile } = vocabulary;
  const own = type === null ? undefined : profile?.reports[type];
  const rules = new Map(Object.entries({ ...profile?.keys, ...own?.keys }));
  const matches = withoutRestated(all);
  const unevenShare = shareOf(
    matches.filter(({ text }) => text),
    isUneven,
  );
  const fields = keysOf(matches, type, vocabulary).map((key, i): Field => {
    const match = matches[i];
    const label = labelOf(match.label);
    if (key?.meant) warn('label-typo', `"${label}" was taken for "${key.meant}" (${key.name})`);
    return {
      key: key?.name ?? null,
      label,
      ...(match.group && { group: labelOf(match.group) }),
      value: match.text,
      confidence: confidenceOf(match, unevenShare) * (key?.meant ? TYPO_CONFIDENCE : 1),
      source: (match.value[0] ?? match.label).source,
    };
  });
  for (const [key, rule] of rules) for (const entity of entitiesOf(key, rule, fields, rows)) fields.push(entity);

  const parsed = fields.map(({ confidence, source, ...field }): Field => {
    const rule = field.key === null ? undefined : rules.get(field.key);
    const { reading, problem } = parseValue(field.value, rule?.type ?? 'text', rule?.dateOrder ?? profile?.dateOrder);
    if (problem) warn(problem.code, `${field.key} "${field.value.slice(0, 40)}" ${problem.message}`);
    const doubt = problem?.code === 'unparsed-value' ? UNPARSED_CONFIDENCE : 1;
    return { ...field, ...reading, confidence: hundredths(confidence * doubt), source };
  });
  for (const [key, rule] of rules) {
    const isRequired = rule.required || own?.required.includes(key);
    if (isRequired && !parsed.some((field) => field.key === key && field.value))
      warn('missing-required', `${key} has no value`);
  }
  return settleRepeats(parsed, rules, warn);
}
