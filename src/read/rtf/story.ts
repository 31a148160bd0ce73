// Follows the groups and control words of one story: the body, a header, a note or a text box.

import { WHITE } from '../../model/colors.js';
import { textOfRuns } from '../../model/text.js';
import { checkNesting } from '../flow/grid.js';
import type { FlowFigure, FlowItem, FlowSection } from '../flow/items.js';
import type { Notes } from '../flow/notes.js';
import { nextMarker } from '../flow/numbering.js';
import { objectFigure } from '../flow/objects.js';
import { ParagraphWriter } from '../flow/paragraph-writer.js';
import { listLevelOfStyle } from '../flow/style-names.js';
import { bulletOf } from '../flow/symbols.js';
import { TableNester } from '../flow/table-nester.js';
import type { ReadContext } from '../reader.js';
import { decodeBytes } from './decoding.js';
import type { Definitions } from './definitions.js';
import {
  type CharacterState,
  changeCharacters,
  changeParagraph,
  type ParagraphState,
  plainCharacters,
  RowDefinition,
} from './formatting.js';
import { NoteSettings } from './notes.js';
import { figureOf, fileInObjectData, formStateOf, latexOfMath, shapeProperty } from './objects.js';
import { OpenShape } from './shapes.js';
import { CLOSE, type Control, checkDepth, findGroups, OPEN, type Tokens } from './tokens.js';
import { CHARACTERS, ENTERED, FURNITURE, MAC_ROMAN, UNREAD } from './words.js';

/** What all stories of a file share. */
export interface RtfFile {
  tokens: Tokens;
  definitions: Definitions;
  notes: Notes;
  context: ReadContext;
}

/** What a group inherits, and its end restores. */
interface State {
  characters: CharacterState;
  paragraph: ParagraphState;
  /** How many bytes follow each \u for readers that lack Unicode. */
  fallbackLength: number;
  row: RowDefinition;
  isField?: boolean;
  /** Of the embedded object that this group is. */
  objectFigure?: FlowFigure;
  /** The shape that this group is, or is part of. */
  shape?: OpenShape;
}

export class Story {
  private readonly writer = new ParagraphWriter();
  private readonly nester = new TableNester();
  private readonly outer: State[] = [];
  private state: State;
  private section?: FlowSection;
  private shown = { first: false, even: false };
  /** The label of the open paragraph, as saved for readers that cannot count. */
  private savedMarker = '';
  private toSkip = 0;
  private starred = false;
  private readonly noteSettings = new NoteSettings();
  /** Whether the next note has had its automatic mark, \chftn. */
  private hasNoteMark = false;

  constructor(
    private readonly file: RtfFile,
    private readonly depth = 0,
    inherited?: State,
  ) {
    checkNesting(depth);
    const characters = {
      ...(inherited?.characters ?? plainCharacters(file.definitions)),
      hidden: false,
      script: undefined,
    };
    this.state = {
      characters,
      paragraph: {},
      fallbackLength: inherited?.fallbackLength ?? 1,
      row: new RowDefinition(),
    };
  }

  /** Reads to the end of the open group. */
  read(): FlowItem[] {
    const { tokens, context } = this.file;
    if (this.depth === 0) this.beginSection();
    for (;;) {
      const token = tokens.next();
      if (token === undefined) context.warn('cut-short');
      // A stray brace must not end the body before the file does.
      if (token === undefined || (token === CLOSE && this.outer.length === 0 && (this.depth > 0 || tokens.exhausted)))
        break;
      if (typeof token === 'string') this.addText(token);
      else if (token === OPEN) this.openGroup();
      else if (token === CLOSE) this.closeGroup();
      else this.obey(token);
    }
    if (!this.writer.isEmpty) this.endParagraph(this.state.paragraph.depth ?? 0);
    if (this.depth === 0) this.file.notes.endSection(this.noteSettings.numberingOf);
    return this.nester.finish();
  }

  private get codePage(): number {
    return this.state.characters.codePage ?? this.file.definitions.codePage;
  }

  private addText(bytes: string): void {
    this.writer.text(decodeBytes(bytes.slice(this.toSkip), this.codePage), this.state.characters);
    this.toSkip = Math.max(0, this.toSkip - bytes.length);
  }

  private openGroup(): void {
    const { characters, paragraph, fallbackLength, row, shape } = this.state;
    checkDepth(this.outer.push(this.state));
    this.state = { characters: { ...characters }, paragraph: { ...paragraph }, fallbackLength, row, shape };
    this.toSkip = 0;
  }

  private closeGroup(): void {
    if (this.state.isField) this.writer.endField(this.state.characters);
    const { shape } = this.state;
    this.state = this.outer.pop() ?? this.state;
    if (shape !== this.state.shape) shape?.close(this.writer, this.state.shape);
    this.toSkip = 0;
  }

  private obey(control: Control): void {
    const { word } = control;
    const { state, starred } = this;
    const { definitions, tokens } = this.file;
    this.starred = word === '*';
    this.toSkip = 0;
    if (
      !starred &&
      (changeCharacters(state.characters, control, definitions) ||
        changeParagraph(state.paragraph, control, definitions))
    )
      return;
    if (this.outer.length > 0 && this.readDestination(word)) this.closeGroup();
    else if (this.outer.length > 0 && (UNREAD.has(word) || (starred && !ENTERED.has(word) && word !== 'cs'))) {
      tokens.skipGroup();
      this.closeGroup();
    } else if (!this.obeyInText(control) && !this.obeyStructure(word)) this.obeySetting(control);
  }

  private obeyInText({ word, value = 0 }: Control): boolean {
    const { state, writer } = this;
    const character = CHARACTERS.get(word);
    if (character) writer.text(character, state.characters);
    else if (word === 'u') {
      writer.text(String.fromCharCode(value), state.characters);
      this.toSkip = state.fallbackLength;
    } else if (word === 'uc') state.fallbackLength = Math.max(0, value);
    else if (word === 'plain') state.characters = plainCharacters(this.file.definitions);
    else if (word === 'field') {
      state.isField = true;
      writer.beginField();
    } else if (word === 'fldrslt') writer.separateField();
    else if (word === 'chftn') this.hasNoteMark = true;
    else if (word === 'shp' || word === 'shpgrp') state.shape = new OpenShape(word === 'shpgrp');
    else if (word.startsWith('shp')) state.shape?.set(word, value);
    else if (word === 'upr') {
      // The first of the pair is the copy without Unicode.
      if (this.file.tokens.next() === OPEN) this.file.tokens.skipGroup();
    } else return false;
    return true;
  }

  private obeyStructure(word: string): boolean {
    const { state, nester } = this;
    const depth = state.paragraph.depth ?? 0;
    const tableDepth = word.startsWith('nest') ? Math.max(2, depth) : 1;
    if (word === 'pard') state.paragraph = {};
    else if (word === 'par') {
      if (!state.characters.deleted) this.endParagraph(depth);
    } else if (word === 'cell' || word === 'nestcell') {
      this.endParagraph(tableDepth);
      nester.endCell(tableDepth);
    } else if (word === 'row' || word === 'nestrow') nester.endRow(tableDepth, state.row.layout);
    else if (word === 'nesttableprops') state.row = new RowDefinition();
    else if (word === 'sect') {
      if (!this.writer.isEmpty) this.endParagraph(0);
      this.file.notes.endSection(this.noteSettings.numberingOf);
      this.beginSection();
    } else return false;
    return true;
  }

  private obeySetting(control: Control): void {
    const { definitions } = this.file;
    const { word, value = 0 } = control;
    this.noteSettings.change(control);
    if (word === 'ansicpg' || word === 'mac') definitions.codePage = word === 'mac' ? MAC_ROMAN : value;
    else if (word === 'deff') definitions.defaultFont = value;
    else if (word === 'titlepg' || word === 'sectd') this.shown.first = word === 'titlepg';
    else if (word === 'facingp') this.shown.even = true;
    else this.state.row.change(control, definitions);
  }

  /** Reads the rest of a group that is no part of the running text, and says whether the word opens such a one. */
  private readDestination(word: string): boolean {
    const { tokens, definitions, notes, context } = this.file;
    const { writer, codePage } = this;
    const story = (): FlowItem[] => new Story(this.file, this.depth + 1, this.state).read();
    const table = definitions.readers.get(word);
    const furniture = FURNITURE.exec(word);
    if (table) {
      table(tokens.readGroup(word));
      if (word === 'fonttbl') this.outer[this.outer.length - 1].characters = plainCharacters(definitions);
    } else if (furniture) {
      const isShown = furniture[2] === 'f' ? this.shown.first : furniture[2] !== 'l' || this.shown.even;
      const items = story();
      this.section?.furniture.push({ layer: isShown ? (furniture[1] as 'header' | 'footer') : 'hidden', items });
    } else if (word === 'footnote') {
      const marker = this.hasNoteMark ? undefined : writer.takeTypedMark();
      this.hasNoteMark = false;
      writer.note(notes.add(tokens.soonHas('ftnalt') ? 'endnote' : 'footnote', story(), marker));
    } else if (word === 'background') {
      const properties = new Map(findGroups(tokens.readGroup(word), 'sp').map((one) => shapeProperty(one, codePage)));
      const isWhite = !Number(properties.get('fillType')) && Number(properties.get('fillColor') ?? WHITE) === WHITE;
      if (!isWhite) definitions.background = 'unknown';
    } else if (word === 'annotation') writer.note(notes.add('comment', story()));
    else if (word === 'shptxt' || word === 'dptxbxtext') this.anchorInShape(story());
    else if (word === 'listtext' || word === 'pntext') {
      this.savedMarker = story()
        .map((item) => (item.kind === 'paragraph' ? textOfRuns(item.runs) : ''))
        .join('')
        .trim();
    } else if (word === 'objdata') {
      const data = tokens.readGroup(word);
      const figure = objectFigure(() => fileInObjectData(data), context);
      this.outer[this.outer.length - 1].objectFigure = figure;
      writer.anchor([figure]);
    } else if (word === 'pict') {
      const figure = figureOf(tokens.readGroup(word), codePage, context.options.images);
      // Within an object, it is the object's preview.
      const ofObject = this.outer.findLast((state) => state.objectFigure)?.objectFigure;
      if (ofObject) Object.assign(ofObject, figure);
      else writer.anchor([figure]);
    } else if (word === 'sp') this.readShapeProperty();
    else if (word === 'formfield') writer.setFormState(formStateOf(tokens.readGroup(word), codePage));
    else if (word === 'mmath') writer.math(latexOfMath(tokens.readGroup(word), codePage));
    else return false;
    return true;
  }

  private anchorInShape(items: FlowItem[]): void {
    this.writer.anchor(items);
    this.state.shape?.add(items);
  }

  private readShapeProperty(): void {
    const { tokens, context } = this.file;
    const property = tokens.readGroup('sp');
    const [name, text] = shapeProperty(property, this.codePage);
    this.state.shape?.set(name, text);
    if (name === 'gtextUNICODE') this.anchorInShape([{ kind: 'paragraph', role: 'plain', runs: [{ text }] }]);
    for (const picture of name === 'pib' ? findGroups(property, 'pict') : [])
      this.anchorInShape([figureOf(picture, this.codePage, context.options.images)]);
  }

  private beginSection(): void {
    this.section = { kind: 'section', furniture: [] };
    this.nester.add(this.section, 0);
  }

  private endParagraph(depth: number): void {
    const { definitions } = this.file;
    const { style = 0, list: listId, listLevel = 0, level, align, fill, tabs, lineTabs } = this.state.paragraph;
    const meaning = definitions.meaningOf(style);
    const list = definitions.lists.get(listId);
    const counted = list && nextMarker(list, listLevel);
    // LibreOffice writes question marks for Chinese in a list's definition, but not in the saved labels.
    const isCountable = counted !== undefined && !(counted.includes('?') && this.savedMarker);
    const marker = isCountable ? counted : bulletOf(this.savedMarker, undefined);
    const label = marker ? { marker, level: listLevel || listLevelOfStyle(definitions.styleName(style)) } : undefined;
    this.nester.add(
      this.writer.finish({
        role: meaning?.role,
        level: meaning?.role ? meaning.level : (level ?? meaning?.level),
        align,
        label,
        fill,
        hasLineTabs: lineTabs !== undefined && lineTabs === tabs,
      }),
      depth,
    );
    this.savedMarker = '';
  }
}
