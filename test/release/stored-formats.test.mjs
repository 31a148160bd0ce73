// What users stored with a release must open in every later one. Add samples for a new version; never change these.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { docstitch, folderWith } from '../support/command.mjs';
import { serve } from '../support/server.mjs';

const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url));
const V1 = pathOf('../fixtures/stored/v1');
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const valuesOf = (line) =>
  Object.fromEntries(JSON.parse(line).fields.map(({ key, value, parsed }) => [key, parsed ?? value]));

test('a profile, with corrections', async () => {
  const { stdout } = await docstitch(V1, 'extract form.txt --profile profile.yaml --corrections corrections.json');
  expect(valuesOf(stdout)).toEqual({ job: 'LP-1', date: '2025-03-05', customer: 'Harbour School', place: 'Harbour' });
  expect(JSON.parse(stdout)).toMatchObject({ type: 'service', warnings: [] });
});

test('a profile with learned keys', async () => {
  const { stdout } = await docstitch(
    pathOf('../fixtures/stored/learned-1'),
    'extract other.txt typed.txt --profile profile.yaml',
  );
  const [other, typed] = stdout.trim().split('\n');
  expect(valuesOf(other)).toMatchObject({ 客户: '星河少年宫', 截止: '2025-03-23', 金额: 1245.5 });
  expect(JSON.parse(typed).fields[0]).toMatchObject({ value: '云杉琴行', confidence: 1 });
});

test('a config', async () => {
  const { stdout, stderr } = await docstitch(V1, [
    'convert',
    pathOf('../../examples/ferry.pdf'),
    '--config',
    'config.json',
  ]);
  expect(stdout).toContain('The ferry is a flat boat on a chain, wound across');
  expect(stdout).not.toContain('#');
  expect(stderr).not.toContain('warning');
});

test('document JSON', () => {
  const validate = new Ajv({ strict: false }).compile(readJson(pathOf('../../schema/document.schema.json')));
  validate(readJson(join(V1, 'document.json')));
  expect(validate.errors).toBeNull();
});

test('records', async () => {
  const folder = folderWith({ 'now.jsonl': (await docstitch(V1, 'extract form.txt --profile profile.yaml')).stdout });
  const { stdout } = await docstitch(V1, ['evaluate', 'records.jsonl', join(folder, 'now.jsonl'), '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ f1: 1 });
});

test("the server's data folder, with its jobs and the workbench's projects", async () => {
  const folder = folderWith();
  cpSync(join(V1, 'data'), join(folder, 'data'), { recursive: true });
  const ids = readdirSync(join(V1, 'data/jobs'));
  // Or they would have expired.
  for (const path of ids.map((id) => join(folder, 'data/jobs', id, 'job.json')))
    writeFileSync(path, JSON.stringify({ ...readJson(path), finished: new Date() }));
  const server = await serve('', folder);
  const results = [];
  for (const id of ids) results.push(await (await server.get(`/v1/jobs/${id}/result`)).text());
  expect(results).toEqual(
    expect.arrayContaining([
      expect.stringContaining('Job No.: LP-1'),
      expect.stringContaining('"parsed":"2025-03-05"'),
    ]),
  );

  const [project] = await server.json('/workbench/api/projects');
  expect(project).toMatchObject({ name: 'pianos', uploads: 1 });
  const stored = (part) =>
    server.get(`/workbench/api/projects/${project.id}/${part}`).then((response) => response.text());
  expect(await stored('profile')).toContain('Service Report');
  expect(await stored('corrections')).toContain('Harbour School');
});
