import { createDocument } from '../../model/document.js';
import { DocstitchError } from '../../model/errors.js';
import { startsWith } from '../container/bytes.js';
import type { Package } from '../container/package.js';
import { mainPartOf, metadataOf, targetsOf } from '../container/package.js';
import { childOf, childrenOf, localName, subtrees, type XmlElement } from '../container/xml.js';
import { Zip } from '../container/zip.js';
import { ZipPackage } from '../container/zip-package.js';
import { buildBlocks, type Flow } from '../flow/build.js';
import { colorOf } from '../flow/colors.js';
import type { FlowItem, FlowSection, Furniture } from '../flow/items.js';
import { type NoteNumbering, Notes } from '../flow/notes.js';
import type { PackageReader, ReadContext } from '../reader.js';
import { WordFile } from './part.js';
import { attributeOf, isOn, valueAt } from './properties.js';
import { Story } from './story.js';

export const readDocx: PackageReader = async (parts, context) => {
  const notes = new Notes();
  const flow = await flowOf(parts, context, notes, true);
  const blocks = buildBlocks({ ...flow, notes: notes.all, warn: context.warn });
  return createDocument(metadataOf(parts, context.format), { blocks });
};

/** A document may import others, but those may not, so that no file can import itself. */
async function flowOf(parts: Package, context: ReadContext, notes: Notes, isOutermost: boolean): Promise<Flow> {
  const main = mainPartOf(parts) ?? 'word/document.xml';
  if (!parts.has(main)) throw new DocstitchError('damaged-file', 'the Word file has lost the part that holds its text');
  const file = new WordFile(parts, main, context, notes);
  if (parts.names.some((name) => /chart/i.test(name)))
    file.chartItems = (await import('../drawing/chart.js')).chartItems;
  for (const name of new Set(targetsOf(file.main.relationships, 'aFChunk'))) {
    const bytes = parts.read(name);
    if (bytes && !startsWith(bytes, 'PK'))
      file.imports.set(name, (await import('./imports.js')).itemsOfImport(name, bytes, file));
    else if (bytes && isOutermost)
      file.imports.set(name, (await flowOf(new ZipPackage(new Zip(bytes, context.warn)), context, notes, false)).body);
    else context.warn('imported-document-skipped', { part: name });
  }
  return { body: await bodyOf(file, main), background: file.background };
}

async function bodyOf(file: WordFile, main: string): Promise<FlowItem[]> {
  // A section's properties stand at its end, and are put in the place kept for them at its start.
  let section: FlowSection = { kind: 'section', furniture: [] };
  const body: FlowItem[] = [section];
  const story = new Story(file.main, 0, (properties) => {
    section.furniture = furnitureOf(properties, file);
    section.hasColumns = Number(attributeOf(childOf(properties, 'cols'), 'num')) > 1;
    file.notes.endSection((kind) =>
      noteNumberingOf(childOf(properties, `${kind}Pr`), childOf(file.settings, `${kind}Pr`)),
    );
    section = { kind: 'section', furniture: [] };
    body.push(section);
  });
  const take = (element: XmlElement): void => {
    if (!/^(?:background|bgPict)$/.test(element.local)) story.addBlock(element, body);
    else file.background = childrenOf(element).length ? 'unknown' : colorOf(attributeOf(element, 'color'));
  };
  const isBlock = (name: string): boolean => !['document', 'body'].includes(localName(name));
  await file.parts.stream(main, subtrees(isBlock, take));
  story.flush(body);
  return body;
}

function noteNumberingOf(ofSection: XmlElement | undefined, ofDocument: XmlElement | undefined): NoteNumbering {
  const setting = (local: string): string | undefined => valueAt(ofSection, local) ?? valueAt(ofDocument, local);
  return {
    format: setting('numFmt'),
    start: Number(setting('numStart')) || undefined,
    restarts: (setting('numRestart') ?? 'continuous') !== 'continuous',
  };
}

function furnitureOf(section: XmlElement, file: WordFile): Furniture[] {
  const shown = {
    first: isOn(childOf(section, 'titlePg')),
    default: true,
    even: isOn(childOf(file.settings, 'evenAndOddHeaders')),
  };
  return (['header', 'footer'] as const).flatMap((layer) =>
    Object.entries(shown).flatMap(([type, isShown]): Furniture[] => {
      const reference = childrenOf(section, `${layer}Reference`).find(
        (each) => (attributeOf(each, 'type') ?? 'default') === type,
      );
      const name = file.main.relationships.get(attributeOf(reference, 'id') ?? '')?.target;
      if (!name) return [];
      const items = new Story({ ...file.partNamed(name), isFurniture: true }).itemsOf(file.parts.parse(name));
      return [{ layer: isShown ? layer : 'hidden', items }];
    }),
  );
}
