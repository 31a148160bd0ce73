// The control words that change how characters, paragraphs and rows look.
import type { CharacterFormat, FlowCell, ParagraphFormat } from '../flow/items.js';
import type { RowLayout } from '../flow/table-nester.js';
import type { Definitions } from './definitions.js';
import type { Control } from './tokens.js';

export interface CharacterState extends CharacterFormat {
  /** Of the latest font chosen. */
  codePage?: number;
  /** Whether \af, \afs and \ab are now about double-byte characters. */
  doubleByte?: boolean;
}

export interface ParagraphState extends ParagraphFormat {
  style?: number;
  list?: number;
  listLevel?: number;
  depth?: number;
  /** How many tab stops it has, and how many of those draw a line. */
  tabs?: number;
  lineTabs?: number;
}

const DEFAULT_SIZE = 12;
const NO_OUTLINE = 9;
const SCRIPTS = new Set(['dbch', 'loch', 'hich', 'rtlch', 'ltrch']);
const UNDERLINE = /^ul(?:d|dash|dashd|dashdd|db|hwave|ldash|th\w*|uldbwave|w|wave)?$/;
const SWITCHES = new Map<string, 'bold' | 'italic' | 'strike' | 'hidden' | 'deleted'>([
  ['b', 'bold'],
  ['i', 'italic'],
  ['strike', 'strike'],
  ['striked', 'strike'],
  ['v', 'hidden'],
  ['deleted', 'deleted'],
]);
const ALIGNMENTS = new Map<string, ParagraphFormat['align']>([
  ['qc', 'center'],
  ['qr', 'right'],
  ['ql', undefined],
  ['qj', undefined],
  ['qd', undefined],
]);

export function plainCharacters({ fonts, defaultFont }: Definitions): CharacterState {
  const font = fonts.get(defaultFont);
  return { size: DEFAULT_SIZE, font: font?.name, codePage: font?.codePage };
}

/** Says whether the word was one of its own. */
export function changeCharacters(
  state: CharacterState,
  { word, value }: Control,
  { fonts, colours }: Definitions,
): boolean {
  const key = SWITCHES.get(word);
  if (word === 'b') state.asianBold = undefined;
  if (word === 'fs') state.asianSize = undefined;
  if (key) state[key] = value !== 0;
  else if (word === 'cf') state.color = colours[value ?? 0];
  else if (word === 'highlight') state.highlight = value ? colours[value] : undefined;
  else if (word === 'chcbpat' || word === 'cb') state.shading = colours[value ?? 0];
  else if (word === 'chshdng' && value) state.color = 'unknown';
  else if (word === 'ab' && state.doubleByte) state.asianBold = value !== 0;
  else if (word === 'afs' && state.doubleByte) state.asianSize = value && value / 2;
  else if (word === 'fs') state.size = (value ?? 2 * DEFAULT_SIZE) / 2;
  else if (word === 'f' || (word === 'af' && state.doubleByte)) {
    const font = fonts.get(value ?? 0);
    if (word === 'f') Object.assign(state, { font: font?.name, codePage: font?.codePage });
    if (state.doubleByte) state.asianFont = font?.name;
  } else if (SCRIPTS.has(word)) state.doubleByte = word === 'dbch';
  else if (word === 'super' || word === 'sub') state.script = value === 0 ? undefined : word;
  else if (word === 'nosupersub') state.script = undefined;
  else if (word === 'ulnone' || UNDERLINE.test(word)) state.underline = word !== 'ulnone' && value !== 0;
  else return false;
  return true;
}

export function changeParagraph(
  state: ParagraphState,
  { word, value = 0 }: Control,
  { colours }: Definitions,
): boolean {
  if (ALIGNMENTS.has(word)) state.align = ALIGNMENTS.get(word);
  else if (word === 'cbpat') state.fill = state.fill === 'unknown' ? state.fill : colours[value];
  else if (word === 'shading' && value) state.fill = 'unknown';
  else if (word === 'tlul' || word === 'tlth') state.lineTabs = (state.lineTabs ?? 0) + 1;
  else if (word === 'tx') state.tabs = (state.tabs ?? 0) + 1;
  else if (word === 's') state.style = value;
  else if (word === 'outlinelevel') state.level = value >= 0 && value < NO_OUTLINE ? value + 1 : undefined;
  else if (word === 'ls') state.list = value;
  else if (word === 'ilvl') state.listLevel = value;
  else if (word === 'intbl') state.depth ||= 1;
  else if (word === 'itap') state.depth = Math.max(0, value);
  else return false;
  return true;
}

/** A row's definition, which holds until the next. */
export class RowDefinition {
  layout: RowLayout = { edges: [0], cells: [] };
  private cell: Omit<FlowCell, 'items'> = {};

  change({ word, value = 0 }: Control, { colours }: Definitions): void {
    if (word === 'trowd') {
      this.layout = { edges: [0], cells: [] };
      this.cell = {};
    } else if (word === 'trleft') this.layout.edges[0] = value;
    else if (word === 'trhdr') this.layout.header = true;
    else if (word === 'clvmrg') this.cell.continues ??= 'above';
    else if (word === 'clmrg') this.cell.continues = 'left';
    else if (word === 'clcbpat') this.cell.fill = colours[value];
    else if (/^(?:clshdng|clcbpatraw)/.test(word) && value) this.cell.background = 'unknown';
    else if (word === 'cellx') {
      this.layout.edges.push(value);
      this.layout.cells.push(this.cell);
      this.cell = {};
    }
  }
}
