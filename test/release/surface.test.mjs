// The public surface is a promise: surface.txt may gain lines, and must never lose one.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { builtInModules } from '../../src/api/modules.ts';
import * as library from '../../src/index.ts';
import { docstitch, folderWith } from '../support/command.mjs';
import { serve } from '../support/server.mjs';

async function flags() {
  const folder = folderWith();
  const help = async (...args) => (await docstitch(folder, [...args, '--help'])).stdout;
  const commands = Array.from((await help()).matchAll(/^ {2}(?!help)([a-z]+) /gm), ([, name]) => name);
  const lines = [];
  for (const command of commands) {
    const options = (await help(command)).matchAll(/^ {2}((?:-\w, )?--(?!help)[\w-]+)/gm);
    lines.push(...Array.from(options, ([, flag]) => `flag ${command} ${flag}`));
  }
  return lines;
}

async function routes() {
  const { paths } = await (await serve()).json('/openapi.json');
  return Object.entries(paths).flatMap(([path, item]) =>
    Object.keys(item)
      .filter((key) => key !== 'parameters')
      .map((method) => `route ${method.toUpperCase()} ${path}`),
  );
}

test('exports, modules, flags and routes are those promised', async () => {
  const types = readFileSync(new URL('../../src/index.ts', import.meta.url), 'utf8').matchAll(
    /\btype (?:\{([^}]+)\}|(\w+))/g,
  );
  const surface = [
    ...Object.keys(library).map((name) => `export ${name}`),
    ...Object.keys(library.stages).map((name) => `export stages.${name}`),
    ...Array.from(types, ([, several, one]) => (several ?? one).match(/\w+/g))
      .flat()
      .map((name) => `type ${name}`),
    ...builtInModules.flatMap(({ name, alias, options }) =>
      [name, alias ?? name].flatMap((each) => [
        `module ${each}`,
        ...Object.keys(options.shape).map((key) => `module ${each} ${key}`),
      ]),
    ),
    ...(await flags()),
    ...(await routes()),
  ];
  const promised = readFileSync(new URL('surface.txt', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  expect(promised.filter((line) => !surface.includes(line))).toEqual([]);
});
