import { closest } from 'fastest-levenshtein';
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { DocstitchError, messageOf } from '../../model/errors.js';
import type { KeyRule, Profile } from '../../model/profile.js';
import { comparable } from '../../model/text.js';
import { compilePattern } from '../fields/pattern.js';
import { profileSchema } from './schema.js';
import { tidyYaml } from './tidy-yaml.js';

type Path = readonly PropertyKey[];

interface Fault {
  path: Path;
  message: string;
}

/** Every scalar is read as text, so that a label such as `No`, `1.0` or `null` stays as typed. */
const documentOf = (text: string, lineCounter?: LineCounter): Document =>
  parseDocument(tidyYaml(text), {
    schema: 'failsafe',
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
    lineCounter,
  });

/** Among indents of spaces, a tab most likely looked like four of them. It counts as two if that gives no valid profile. */
export function profileDocument(text: string, lineCounter?: LineCounter): Document {
  if (!/^ *\t/m.test(text) || !/^ +\S/m.test(text)) return documentOf(text, lineCounter);
  const wide = text.replace(/^[ \t]+/gm, (indent) => indent.replaceAll('\t', '    '));
  const tried = documentOf(wide);
  try {
    if (tried.errors.length === 0 && profileSchema.safeParse(tried.toJS()).success)
      return documentOf(wide, lineCounter);
  } catch {
    // An alias that leads nowhere is reported by the caller.
  }
  return documentOf(text, lineCounter);
}

/** Reads a profile from its YAML. An error names the line, and `file` if given. */
export function parseProfile(text: string, file?: string): Profile {
  const lines = new LineCounter();
  const document = profileDocument(text, lines);
  const refusal = (offset: number, message: string): DocstitchError =>
    new DocstitchError('invalid-profile', `line ${lines.linePos(offset).line}: ${message}`, { file });
  const refusalOf = ({ path, message }: Fault): DocstitchError =>
    refusal(offsetOf(document, path), `${path.join('.') || 'the profile'} ${message}`);

  const [syntax] = document.errors;
  if (syntax) throw refusal(syntax.pos[0], syntax.message);
  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    throw refusal(Math.max(0, text.search(/[\s[,]\*/) + 1), `${messageOf(error)}; put a text with * in quotes`);
  }
  const result = profileSchema.safeParse(data);
  if (!result.success) throw refusalOf(result.error.issues[0]);
  const [fault] = faultsOf(result.data);
  if (fault) throw refusalOf(fault);
  return result.data;
}

/** Where the deepest part of `path` that the text has begins. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const spellings = [comparable(String(step)), comparable(String(step)).replace(/s$/, '')];
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && spellings.includes(comparable(String(key.value))))
      : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const place = pair?.key ?? node;
    if (isNode(place)) offset = place.range?.[0] ?? offset;
  }
  return offset;
}

/** What the shape alone does not show: names that lead nowhere, and patterns that do not compile. */
function* faultsOf(profile: Profile): Iterable<Fault> {
  const types = Object.keys(profile.reports);
  yield* unknownNames(profile.precedence, types, ['precedence'], 'report type');
  const everyKey = [profile, ...Object.values(profile.reports)].flatMap((owner) => Object.keys(owner.keys));
  yield* faultsOfKeys(profile.keys, everyKey, types, ['keys']);
  for (const [type, report] of Object.entries(profile.reports)) {
    const keys = [...Object.keys(profile.keys), ...Object.keys(report.keys)];
    yield* unknownNames(report.required, keys, ['reports', type, 'required'], 'key');
    yield* unknownNames(report.holds, keys, ['reports', type, 'holds'], 'key');
    yield* faultsOfKeys(report.keys, keys, types, ['reports', type, 'keys']);
  }
}

function* faultsOfKeys(rules: Record<string, KeyRule>, keys: string[], types: string[], path: Path): Iterable<Fault> {
  for (const [key, rule] of Object.entries(rules)) {
    yield* unknownNames(rule.precedence, types, [...path, key, 'precedence'], 'report type');
    yield* unknownNames(rule.from ? [rule.from] : [], keys, [...path, key, 'from'], 'key');
    const searches = rule.pattern !== undefined || rule.oneOf.length > 0;
    if (!searches && (rule.after.length || rule.before.length))
      yield { path: [...path, key], message: 'needs oneOf or pattern, to say what to look for' };
    if (!searches && rule.from && !rule.take && rule.type === 'text')
      yield { path: [...path, key], message: 'needs oneOf or pattern, take or type, to say what to look for' };
    if (!rule.row?.length !== !rule.column?.length)
      yield { path: [...path, key], message: 'needs both row and column, to name a cell of an item table' };
    try {
      if (rule.pattern) compilePattern(rule.pattern);
    } catch (error) {
      yield { path: [...path, key, 'pattern'], message: `cannot be used: ${messageOf(error)}` };
    }
  }
}

function* unknownNames(names: string[] | undefined, known: string[], path: Path, kind: string): Iterable<Fault> {
  for (const name of names ?? []) {
    if (known.includes(name)) continue;
    const hint = known.length ? `; did you mean "${closest(name, known)}"?` : '';
    yield { path, message: `names "${name}", which is no ${kind} of this profile${hint}` };
  }
}
