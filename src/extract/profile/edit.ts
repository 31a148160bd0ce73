// Writes a profile that was edited in the page back into its YAML. What did not change keeps its lines and comments.
import { isDeepStrictEqual } from 'node:util';
import { type Document, isMap, isScalar, type Node, Pair, Scalar, visit, YAMLMap } from 'yaml';
import { PROFILE_VERSION } from '../../model/profile.js';
import { comparable } from '../../model/text.js';
import { parseProfile, profileDocument } from './parse.js';

type Data = Record<string, unknown>;

const SECTIONS = ['reports', 'keys', 'columns'];
/** Unquoted, these would be read as the punctuation of a Chinese keyboard. */
const NEEDS_QUOTES = /[，、：“”:]/;

const isData = (value: unknown): value is Data => typeof value === 'object' && value !== null && !Array.isArray(value);
const isEmpty = (value: unknown): boolean => typeof value === 'object' && Object.keys(value ?? {}).length === 0;
const nameOf = ({ key }: Pair): string => String(isScalar(key) ? key.value : key);

/** Without what is default, and with every scalar as text, as a profile's YAML is read. */
function plain(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plain);
  if (!isData(value)) return String(value);
  const isDefault = ([name, option]: [string, unknown]): boolean =>
    option === false || isEmpty(option) || (name === 'type' && option === 'text');
  const given = Object.entries(value).filter((entry) => !isDefault(entry));
  return Object.fromEntries(given.map(([name, option]) => [name, plain(option)]));
}

function nodeOf(document: Document, value: unknown): Node {
  const node = document.createNode(plain(value), { flow: true });
  visit(node, {
    Scalar(_, scalar) {
      if (NEEDS_QUOTES.test(`${scalar.value}`)) scalar.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return node;
}

function sectionOf(document: Document, old: unknown, before: Data, after: Data): YAMLMap {
  const section = isMap(old) ? old : new YAMLMap();
  const pairs = new Map(section.items.map((pair) => [nameOf(pair), pair]));
  // The comment above a map's first entry is parsed as the map's own.
  const first = section.items[0]?.key;
  if (isScalar(first) && section.commentBefore) {
    [first.commentBefore, section.commentBefore] = [section.commentBefore, null];
  }
  section.flow = false;
  section.items = Object.entries(after).map(([name, rule]) => {
    const pair = pairs.get(name);
    if (pair && isDeepStrictEqual(before[name], rule)) return pair;
    return new Pair(pair?.key ?? nodeOf(document, name), nodeOf(document, rule));
  });
  return section;
}

function rewrite(yaml: string, after: Data): string {
  const before: Data = JSON.parse(JSON.stringify(parseProfile(yaml)));
  const document = profileDocument(yaml);
  if (!isMap(document.contents)) return rewrite(`version: ${PROFILE_VERSION}\n`, after);
  const root = document.contents;
  for (const [name, value] of Object.entries(after)) {
    if (JSON.stringify(before[name]) === JSON.stringify(value)) continue;
    const spellings = [name, name.replace(/s$/, '')].map(comparable);
    const pair = root.items.find((each) => spellings.includes(comparable(nameOf(each))));
    const node =
      SECTIONS.includes(name) && isData(value)
        ? sectionOf(document, pair?.value, before[name] as Data, value)
        : nodeOf(document, value);
    if (pair) pair.value = node;
    else root.add(new Pair(name, node));
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

export function rewriteProfile(yaml: string, profile: Data): string {
  try {
    return rewrite(yaml, profile);
  } catch {
    // An alias has lost its anchor with the entry that changed, so all is written anew.
    return rewrite('', profile);
  }
}
