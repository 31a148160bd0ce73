import type { Document } from '../../model/document.js';
import type { OutputFile, WriteOptions } from '../options.js';
import { picturesBeside } from '../pictures.js';
import { JsonBuilder } from './build.js';
import { arrayOf, objectEndingIn } from './pieces.js';

/** Every layer is written, each block on a line of its own, as is each row of a table. */
export function writeJson(document: Document, name: string, options: WriteOptions): OutputFile[] {
  const pictures = picturesBeside(document.blocks, name);
  const builder = new JsonBuilder(document, options.detail, pictures);
  const blocks = arrayOf(document.blocks, (block) => {
    if (block.type !== 'table') return [JSON.stringify(builder.block(block))];
    const rows = arrayOf(block.rows, (row) => [JSON.stringify(builder.row(block, row))]);
    return objectEndingIn(builder.tableHead(block), 'rows', rows);
  });
  return [
    { path: `${name}.json`, content: objectEndingIn(builder.head(), 'blocks', blocks, '\n') },
    ...pictures.files(),
  ];
}
