import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

const TRUTH = /\.(?:md|txt|json|jsonl|yaml|tsv)$/;

/** The documents under a folder, less their truth, as relative paths. */
export const documentsIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => !TRUTH.test(name) && statSync(join(folder, name)).isFile())
    .sort();

/** Copies documents to a folder of their own, so that no tool converts the truth too. Gives their relative paths. */
export function stage(from, to, names = documentsIn(from)) {
  for (const name of names) {
    mkdirSync(dirname(join(to, name)), { recursive: true });
    copyFileSync(join(from, name), join(to, name));
  }
  return names;
}

/** The flags that open the encrypted files of a set. */
export function passwordFlags(corpus, set) {
  const entries = Object.entries(JSON.parse(readFileSync(join(corpus, 'passwords.json'), 'utf8')));
  const passwords = entries.filter(([path]) => path.startsWith(`${set}/`)).map(([, password]) => password);
  return [...new Set(passwords)].flatMap((password) => ['--password', password]);
}
