// tesseract.js as its manual shows it, in English and Chinese: node tesseract-alone.mjs SCRATCH_FOLDER PICTURE...
import { copyFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createWorker } from 'tesseract.js';

const LANGUAGES = ['eng', 'chi_sim'];
const [langPath, ...pictures] = process.argv.slice(2);
for (const code of LANGUAGES) {
  const name = `${code}.traineddata.gz`;
  const source = createRequire(import.meta.url).resolve(`@tesseract.js-data/${code}/4.0.0_best_int/${name}`);
  copyFileSync(source, join(langPath, name));
}
const worker = await createWorker(LANGUAGES, 1, { langPath, cacheMethod: 'none' });
for (const picture of pictures) console.log((await worker.recognize(picture)).data.text);
await worker.terminate();
