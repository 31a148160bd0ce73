import type { Document } from '../../model/document.js';
import { flowOf, separated, shownFootnotes } from '../flow.js';
import type { OutputFile, WriteOptions } from '../options.js';
import { type HtmlContext, htmlOfBlock } from './blocks.js';
import { escapeHtml } from './inline.js';

const STYLE = `body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.6 system-ui, sans-serif; }
table { border-collapse: collapse; margin: 1em 0; }
td, th { border: 1px solid #bbb; padding: 0.2em 0.5em; vertical-align: top; }
img { max-width: 100%; }
pre { overflow-x: auto; }
.marked { list-style: none; }
.caption, .footnote, .header, .footer, .page-number { font-size: 0.875em; color: #555; }`;

/** One page that needs no other file: pictures are embedded. */
export function writeHtml(document: Document, name: string, options: WriteOptions): OutputFile[] {
  const anchors = new Map(shownFootnotes(document, options).map(({ id }, index) => [id, `note-${index + 1}`]));
  const context: HtmlContext = {
    anchorOf: (note) => anchors.get(note),
    sourceOf: ({ image }) => image && `data:${image.mediaType};base64,${Buffer.from(image.data).toString('base64')}`,
  };
  function* parts(): Generator<Iterable<string>> {
    yield ['<!doctype html>\n<html>\n<head>\n<meta charset="utf-8">'];
    yield ['<meta name="viewport" content="width=device-width, initial-scale=1">'];
    yield [
      `<title>${escapeHtml(document.metadata.title || name)}</title>\n<style>\n${STYLE}\n</style>\n</head>\n<body>`,
    ];
    for (const item of flowOf(document, options)) {
      yield item.type === 'page-start' ? [`<a id="page-${item.page.number}"></a>`] : htmlOfBlock(item, context);
    }
    yield ['</body>\n</html>'];
  }
  return [{ path: `${name}.html`, content: separated(parts(), '\n') }];
}
