// PowerPoint 97 to 2003.

import { DocstitchError } from '../../../model/errors.js';
import { NO_BYTES, u32 } from '../../container/bytes.js';
import { CompoundFile } from '../../container/compound.js';
import { type ArtRecord, recordIn, recordsIn } from '../../drawing/office-art.js';
import { type PictureStore, pictureStoreOf } from '../../drawing/picture-store.js';
import { hideCovered } from '../../flow/covers.js';
import type { ReadContext, Reader } from '../../reader.js';
import { DEFAULT_SIZE, documentOf, NOWHERE, paragraphOf, readEach, type Shape, type Slide } from '../slide.js';
import {
  embeddedFileOf,
  guessedObjects,
  type Objects,
  objectsOf,
  RECORD,
  stretchesOf,
  stringIn,
  taggedRecords,
} from './records.js';
import {
  backgroundOf,
  decorationsOn,
  fixedTextOn,
  isAnimated,
  type SlideContext,
  shapesById,
  shapesOn,
  UNITS_PER_POINT,
} from './shapes.js';
import { levelStylesOf } from './styles.js';

const LIST = { slides: 0, masters: 1, notes: 2 };
const STRING = { linkTarget: 1, commentText: 1, footer: 2 };
const SLIDE_FOOTERS = 3;
const SLIDE_SCHEME = 1;
const FLAGS = { hidden: 4, showsMaster: 1, usesMasterScheme: 2, usesMasterBackground: 4, showsFooter: 0x20 };

/** A slide, master or page of notes in the document's lists. */
interface Entry {
  id: number;
  container: ArtRecord | undefined;
  outline: ArtRecord[][];
}

function entriesOf({ document, byId }: Objects, list: number): Entry[] {
  const records = recordsIn(recordsIn(document, RECORD.slideList).find(({ instance }) => instance === list));
  return stretchesOf(records, RECORD.slideEntry).map(([{ data }, ...texts]) => ({
    id: u32(data, 12),
    container: byId(u32(data, 0)),
    outline: stretchesOf(texts, RECORD.textHeader),
  }));
}

const footersIn = (container: ArtRecord): ArtRecord | undefined =>
  recordsIn(container, RECORD.footers).find(({ instance }) => instance === SLIDE_FOOTERS);

/** The eight colours that a slide's or master's shapes refer to by index. */
function schemeOf(container: ArtRecord | undefined): number[] {
  const { data = NO_BYTES } =
    recordsIn(container, RECORD.colorScheme).find(({ instance }) => instance === SLIDE_SCHEME) ?? {};
  return Array.from({ length: data.length >> 2 }, (_, index) => data.readUIntBE(4 * index, 3));
}

class SlideReader {
  private readonly masters: Map<number, Entry>;
  private readonly notes: Map<number, Entry>;
  private readonly shared: Pick<
    SlideContext,
    'masterShapes' | 'fonts' | 'links' | 'pictures' | 'embeddedFile' | 'objects' | 'warn'
  >;
  private readonly footers: ArtRecord | undefined;
  private readonly environment: ArtRecord | undefined;
  private readonly shownMasters = new Set<Entry>();

  constructor(objects: Objects, pictures: PictureStore | undefined, context: ReadContext) {
    const { document } = objects;
    [this.masters, this.notes] = [LIST.masters, LIST.notes].map(
      (list) => new Map(entriesOf(objects, list).map((entry) => [entry.id, entry])),
    );
    this.environment = recordIn(document, RECORD.environment);
    const fonts = recordsIn(recordIn(this.environment, RECORD.fonts), RECORD.font);
    const links = recordsIn(recordIn(document, RECORD.embeddedObjects), RECORD.link);
    this.footers = footersIn(document);
    this.shared = {
      warn: context.warn,
      objects: context.objects,
      embeddedFile: (id) => embeddedFileOf(objects, id),
      pictures,
      masterShapes: shapesById(Array.from(this.masters.values(), ({ container }) => container)),
      fonts: fonts.map(({ data }) => data.toString('utf16le', 0, 64).split('\0')[0]),
      links: new Map(
        links.map((link) => [
          u32(recordIn(link, RECORD.linkAtom)?.data ?? NO_BYTES, 0),
          stringIn(link, STRING.linkTarget),
        ]),
      ),
    };
  }

  read({ container, outline }: Entry, slideNumber: number): Slide {
    const atom = recordIn(container, RECORD.slideAtom)?.data;
    if (!container || !atom) throw new DocstitchError('damaged-file', 'it is missing or damaged');
    const master = this.masters.get(u32(atom, 12));
    // A title master has no styles of its own, but a master in turn.
    const main = this.masters.get(u32(recordIn(master?.container, RECORD.slideAtom)?.data ?? NO_BYTES, 12)) ?? master;
    // The style of plain text boxes is the document's.
    const styleRecords = [this.environment, main?.container].flatMap((one) => recordsIn(one, RECORD.masterTextStyles));
    const masterStyles = new Map(styleRecords.map((styles) => [styles.instance, levelStylesOf(styles)]));
    const scheme = schemeOf(atom[20] & FLAGS.usesMasterScheme ? master?.container : container);
    const context: SlideContext = { ...this.shared, slideNumber, scheme, masterStyles, outline };
    const hidden = ((recordIn(container, RECORD.showSettings)?.data[10] ?? 0) & FLAGS.hidden) !== 0;
    const shapes = shapesOn(container, context);
    if (!isAnimated(container)) hideCovered(shapes);
    if (!shapes.some(({ role }) => role === 'footer')) shapes.push(...this.footerOf(container));
    const showsMaster = master && !hidden && atom[20] & FLAGS.showsMaster && !this.shownMasters.has(master);
    if (showsMaster) this.shownMasters.add(master);
    const notes = this.notes.get(u32(atom, 16));
    const noteShapes = shapesOn(notes?.container, { ...context, outline: notes?.outline ?? [] });
    return {
      hidden,
      shapes: showsMaster ? shapes.concat(fixedTextOn(master.container, context)) : shapes,
      background: backgroundOf(atom[20] & FLAGS.usesMasterBackground ? master?.container : container, context),
      templateShapes: [...new Set([master, main])].flatMap((one) => decorationsOn(one?.container, context)),
      notes: noteShapes.flatMap((shape) => (shape.role ? [] : shape.items)),
      comments: taggedRecords(container).flatMap((tag) =>
        tag.type === RECORD.comment ? stringIn(tag, STRING.commentText) : [],
      ),
    };
  }

  /** Before PowerPoint 2007, a footer is a setting of the slide or document, not a shape. */
  private footerOf(slide: ArtRecord): Shape[] {
    const footers = footersIn(slide) ?? this.footers;
    const isShown = (recordIn(footers, RECORD.footerSettings)?.data[2] ?? 0) & FLAGS.showsFooter;
    return isShown ? [{ box: NOWHERE, role: 'footer', items: [paragraphOf(stringIn(footers, STRING.footer))] }] : [];
  }
}

export const readPpt: Reader = async (bytes, context) => {
  const file = new CompoundFile(bytes, context.warn);
  const stream = file.read('PowerPoint Document') ?? NO_BYTES;
  const listed = objectsOf(stream, file.read('Current User'));
  const objects = listed ?? guessedObjects(stream);
  if (!listed) context.warn('slide-list-lost');
  const atom = recordIn(objects.document, RECORD.documentAtom)?.data;
  const size = atom ? { width: u32(atom, 0) / UNITS_PER_POINT, height: u32(atom, 4) / UNITS_PER_POINT } : DEFAULT_SIZE;
  const store = context.options.images ? recordIn(objects.document, RECORD.drawingGroup) : undefined;
  const pictures = store && pictureStoreOf(store.data, file.read('Pictures'));
  const reader = new SlideReader(objects, pictures, context);
  const slides = readEach(entriesOf(objects, LIST.slides), (entry, number) => reader.read(entry, number), context);
  return documentOf(file.metadata(context.format), size, slides, context);
};
