import { expect, test } from 'vitest';
import { convert, render } from '../../src/index.js';
import { epub } from '../support/carriers.mjs';
import { expectToSurviveDamage } from '../support/damage.mjs';

const CHAPTERS = {
  'z 一.xhtml':
    '<h1><a id="top"/>Morning</h1><script src="x.js"/><p>The <a href="a.xhtml">lock</a> fills&nbsp;up<a epub:type="noteref" href="#n">1</a>.</p><p class="aside">Unseen</p>',
  'a.xhtml':
    '<h1>Drought</h1><p><![CDATA[1 < 2]]> <a href="https://example.org/">here</a> <m:math><m:mi>x</m:mi></m:math></p>',
};

test('is read in the order of its spine, as XHTML, with its style sheet', async () => {
  const document = await convert(epub(CHAPTERS));
  expect(document.metadata).toEqual({ format: 'epub', title: 'Locks' });
  expect(await render(document)).toBe(
    '# Morning\n\nThe lock fills up<sup>1</sup>.\n\n# Drought\n\n1 < 2 [here](https://example.org/) $x$\n',
  );
});

test('is refused if a chapter is encrypted, but not if a font is', async () => {
  const locking = (part) =>
    epub(CHAPTERS, { 'META-INF/encryption.xml': `<encryption><CipherReference URI="${part}"/></encryption>` });
  await expect(convert(locking('OPS/a.xhtml'))).rejects.toMatchObject({ code: 'unsupported-encryption' });
  expect((await convert(locking('OPS/font.otf'))).blocks.length).toBeGreaterThan(0);
});

test('survives damage', () => expectToSurviveDamage(epub(CHAPTERS), 'a.epub'));
