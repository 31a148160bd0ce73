import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import { DocstitchError, messageOf } from '../../model/errors.js';
import { RECORD_VERSION } from '../../model/records.js';
import { fieldSheet, fileSheet, itemSheet, problemSheet } from './details.js';
import { reportSheet } from './reports.js';
import { type FileRecords, plainValue, type RecordOptions, type Sheet } from './sheet.js';

const quoted = (name: string): string => `"${name.replaceAll('"', '""').replaceAll('\0', '')}"`;

/** Columns have no declared type, so that 007 stays text and 6.2 a number. */
function addTable(database: sqlite.Database, { name, columns, rows }: Sheet): void {
  database.exec(`CREATE TABLE ${name} (${columns.map(quoted).join(', ')})`);
  const insert = database.prepare(`INSERT INTO ${name} VALUES (${columns.map(() => '?').join(', ')})`);
  for (const row of rows) insert.run(row.map(plainValue));
  insert.finalize();
  database.exec(`CREATE INDEX ${name}_by_file ON ${name} (file)`);
}

export async function recordsSqlite(files: readonly FileRecords[], options: RecordOptions): Promise<Uint8Array> {
  const records = files.flatMap((file) => file.records);
  // The library writes only to a file, and would leave its lock beside the result if the process were killed.
  const folder = await mkdtemp(join(tmpdir(), 'docstitch-'));
  try {
    const path = join(folder, 'records.sqlite');
    const database = new sqlite.Database(path);
    try {
      database.exec(`PRAGMA journal_mode = OFF; PRAGMA user_version = ${RECORD_VERSION}; BEGIN`);
      addTable(database, reportSheet('reports', records, options));
      addTable(database, itemSheet('items', records, options.profile));
      addTable(database, fieldSheet('fields', records));
      addTable(database, problemSheet('problems', files));
      addTable(database, fileSheet('files', files));
      database.exec('COMMIT');
    } finally {
      database.close();
    }
    return await readFile(path);
  } catch (error) {
    if (!/\bdisk\b/.test(messageOf(error))) throw error;
    const message = `the database cannot be built in ${tmpdir()}: ${messageOf(error)}`;
    throw new DocstitchError('write-failed', message, { cause: error });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
