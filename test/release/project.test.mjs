import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { builtInModules } from '../../src/api/modules.ts';
import { ERROR_CODES } from '../../src/model/errors.ts';
import { WARNING_CODES } from '../../src/model/warnings.ts';
import { HTTP_ERROR_CODES } from '../../src/server/http-error.ts';
import { docstitch, folderWith } from '../support/command.mjs';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const missingFrom = (page, names) => names.filter((name) => !read(page).includes(`\`${name}\``));

test('the docs name every code and module', () => {
  expect(
    missingFrom('docs/limits.md', [...Object.keys(ERROR_CODES), ...Object.keys(WARNING_CODES), ...HTTP_ERROR_CODES]),
  ).toEqual([]);
  expect(
    missingFrom(
      'docs/modules.md',
      builtInModules.map((module) => module.name),
    ),
  ).toEqual([]);
});

test('every link between the pages leads to a file and a heading', () => {
  const pages = [
    'README.md',
    'README.zh-CN.md',
    'CHANGELOG.md',
    'CONTRIBUTING.md',
    ...['src/read', 'src/clean/tables', 'src/extract', 'web'].map((folder) => `${folder}/README.md`),
    ...readdirSync(join(ROOT, 'docs'))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const anchorsOf = (page) =>
    Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\p{N} -]/gu, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    Array.from(read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)).flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});

test("the README shows what the example's conversion gives", async () => {
  const { stdout } = await docstitch(ROOT, 'convert examples/ferry.pdf');
  const shown = /```markdown\n([^`]+)```/
    .exec(read('README.md'))[1]
    .split('\n')
    .filter((line) => line && line !== '…');
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(shown));
});

test('the import check refuses an import that points sideways or up', () => {
  const folder = folderWith({
    'read/a.ts': "import { b } from '../write/b.js';\nimport { c } from '../model/c.js';",
    'model/c.ts': "const later = await import('../api/d.js');",
  });
  const { status, stderr } = spawnSync(process.execPath, [join(ROOT, 'scripts/check-imports.mjs'), folder], {
    encoding: 'utf8',
  });
  expect(status).toBe(1);
  expect(stderr.trim().split('\n').sort()).toEqual([
    expect.stringContaining('../api/d.js'),
    expect.stringContaining('../write/b.js'),
  ]);
});

test('the import check refuses a cycle, lazy or not, but for one of types alone', () => {
  const folder = folderWith({
    'read/a.ts': "import {\n  b,\n} from './b.js';\nimport { c } from './c.js';",
    'read/b.ts': "const later = await import('./a.js');",
    'read/c.ts': "import type { A } from './a.js';",
  });
  const { status, stderr } = spawnSync(process.execPath, [join(ROOT, 'scripts/check-imports.mjs'), folder], {
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, 'import cycle: read/a.ts -> read/b.ts -> read/a.ts\n']);
});
