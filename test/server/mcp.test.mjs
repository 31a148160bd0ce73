import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ProgressNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CLI, eventually, folderWith, formOf, pdfOf } from '../support/command.mjs';

const LONG = Array.from({ length: 3000 }, (_, i) => `<p>Paragraph number ${i}.</p>`).join('');
const folder = folderWith({
  'docs/guide.html': `<html><p>Preface.</p><h1>Knots</h1><p>Tie.</p><h2>Bowline</h2><p>Loop.</p><h1>Sails</h1>${LONG}</html>`,
  'docs/pages.pdf': pdfOf('First page.', 'Second page.'),
  'docs/forms/a.pdf': formOf('Guest: One', 'Room: 12'),
  'docs/profile.yaml': 'version: 1\nkeys:\n  room: { labels: [Room] }\n',
  'docs-private/b.pdf': formOf('Guest: Private', 'Room: 13'),
});
symlinkSync(join(folder, 'docs-private/b.pdf'), join(folder, 'docs/forms/link.pdf'));
symlinkSync(join(folder, 'docs-private'), join(folder, 'docs/forms/linked'));

const client = new Client({ name: 'test', version: '1' });
beforeAll(() =>
  client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', 'docs'], cwd: folder })),
);
afterAll(() => client.close());

async function call(name, input) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  return { text: content[0].text, notes: content[1]?.text, isError };
}

test('gives the outline, and a section by number or title', async () => {
  const { sections } = JSON.parse((await call('get_outline', { path: 'guide.html' })).text);
  expect(sections.map(({ section, title }) => `${section} ${title}`)).toEqual([
    '0 (start)',
    '1 Knots',
    '2 Bowline',
    '3 Sails',
  ]);
  expect((await call('read_section', { path: 'guide.html', section: 1 })).text).toBe(
    '# Knots\n\nTie.\n\n## Bowline\n\nLoop.\n',
  );
  expect((await call('read_section', { path: 'guide.html', section: 'bowline' })).text).toBe('## Bowline\n\nLoop.\n');
  expect((await call('read_section', { path: 'guide.html', section: 'Oars' })).isError).toBe(true);
});

test.each([
  ['read_pages', { path: 'pages.pdf' }, 2],
  ['extract', { path: 'forms' }, 1],
])('%s tells its progress', async (name, input, total) => {
  const seen = [];
  client.setNotificationHandler(ProgressNotificationSchema, ({ params }) => void seen.push(params));
  await client.callTool({ name, arguments: input, _meta: { progressToken: name } });
  expect(await eventually(() => seen[0])).toMatchObject({ progressToken: name, progress: expect.any(Number), total });
});

test('a long answer goes on where it was cut', async () => {
  const first = await call('read_section', { path: 'guide.html', section: 3 });
  const rest = await call('read_section', {
    path: 'guide.html',
    section: 3,
    offset: Number(/offset (\d+)/.exec(first.notes)[1]),
  });
  expect((first.text + rest.text).match(/^Paragraph number \d+\.$/gm)).toHaveLength(3000);
});

test('reads pages', async () => {
  const { text } = await call('read_pages', { path: join(folder, 'docs/pages.pdf'), pages: '2' });
  expect(text).toBe('<!-- page 2 -->\n\nSecond page.\n');
});

test('extracts and lists a folder, less the links that leave it', async () => {
  const record = JSON.parse((await call('extract', { path: 'forms', profile: 'profile.yaml' })).text);
  expect(record.fields).toContainEqual(expect.objectContaining({ key: 'room', value: '12' }));
  expect((await call('list_documents', { path: 'forms' })).text).toBe(join(folder, 'docs/forms/a.pdf'));
});

test.each(['../docs-private/b.pdf', join(folder, 'docs-private/b.pdf'), 'forms/link.pdf', 'forms/linked/b.pdf'])(
  'reads nothing outside its folders (%#)',
  async (path) => {
    for (const [name, input] of [
      ['read_pages', { path }],
      ['extract', { path }],
      ['extract', { path: 'forms', profile: path }],
    ]) {
      expect(await call(name, input)).toMatchObject({
        isError: true,
        text: expect.stringContaining('no such file in'),
      });
    }
  },
);
