import { posix } from 'node:path';
import type { Document } from '../model/document.js';
import type { Profile } from '../model/profile.js';
import { type Extraction, type Field, RECORD_VERSION } from '../model/records.js';
import { comparable, textOfBlock } from '../model/text.js';

export interface ExtractionSettings {
  profile?: Profile;
  /** Adds each report's text, its pieces with their roles, and what each stage decided. */
  details?: boolean;
}

/** The records of a document that was read from `file`. */
export function extractFrom(document: Document, file: string, { profile, details }: ExtractionSettings): Extraction {
  const started = performance.now();
  const keys = Object.entries(profile?.keys ?? {});
  const pieces = document.blocks.flatMap((block) =>
    textOfBlock(block)
      .split(/[\t\n]/)
      .map((text) => ({ text, source: block.sources[0], role: 'unused' as const })),
  );
  const fields = pieces.flatMap(({ text, source }): Field[] => {
    const [, label, value] = /^(.+?)[:：](.*)$/.exec(text) ?? [];
    const key = keys.find(([, rule]) => rule.labels.some((each) => comparable(each) === comparable(label ?? '')));
    return label ? [{ key: key?.[0] ?? null, label, value: value.trim(), confidence: 0.5, source }] : [];
  });
  const { format } = document.metadata;
  const place = { file, folder: posix.dirname(file).replace(/^\.$/, ''), report: 1, occurrence: 1 };
  const { warnings } = document;
  return {
    records: [{ version: RECORD_VERSION, ...place, type: null, title: null, fields, tables: [], format, warnings }],
    effort: { lines: pieces.length, visits: pieces.length, milliseconds: performance.now() - started },
    ...(details && { details: [{ text: pieces.map((piece) => piece.text).join('\n'), pieces, explanation: [] }] }),
  };
}
