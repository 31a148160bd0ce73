// Projects as each version stored them. Add samples for a new version; never change these.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/command.mjs';
import { kill, serve } from '../support/server.mjs';

function folderFrom(sample) {
  const folder = folderWith();
  cpSync(new URL(`../fixtures/stored/${sample}`, import.meta.url), join(folder, 'data/workbench'), { recursive: true });
  return folder;
}

/** The records of each project, by its name. */
async function recordsIn(server) {
  const all = {};
  for (const { id, name, settings } of await server.json('/workbench/api/projects')) {
    const body = JSON.stringify({ ...settings, format: 'jsonl' });
    const headers = { 'content-type': 'application/json' };
    const answer = await server.get(`/workbench/api/projects/${id}/records`, { method: 'POST', headers, body });
    all[name] = (await answer.text()).trim().split('\n').map(JSON.parse);
  }
  return all;
}

const rowOf = ({ file, fields }) =>
  [file, ...['guest', 'room'].map((name) => fields.find(({ key }) => key === name).value)].join(' ');

test('version 1 opens with its names and corrections, also one that a second zip had orphaned, and again once migrated', async () => {
  const folder = folderFrom('workbench-1');
  for (const _ of ['first', 'again']) {
    const server = await serve('--jobs 1', folder);
    const projects = await recordsIn(server);
    expect(projects.visits.map(rowOf)).toEqual(['a.txt Ann 1', 'sub/b.txt Bo 2']);
    expect(projects['jan.zip'].map(rowOf)).toEqual(['feb.zip/r.txt Bo 2', 'jan.zip/r.txt Ann 1']);
    await kill(server.run, 'SIGTERM');
  }
});

test('version 2 opens with its renamed and taught keys, its encodings and its corrected item', async () => {
  const { visits } = await recordsIn(await serve('--jobs 1', folderFrom('workbench-2')));
  expect(visits.map(rowOf)).toEqual(['a.csv Ann 1', 'c.txt 张三 3', 'feb.zip/b.txt Bo 2']);
  expect(visits[0].tables[0].rows[0]).toEqual(['Felt', '12', '4.00']);
});
