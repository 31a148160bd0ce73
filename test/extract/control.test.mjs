import { expect, test } from 'vitest';
import { extract } from '../../src/api/extract.js';
import { stages } from '../../src/api/extract-stages.js';
import { extractionSteps } from '../../src/extract/index.js';
import { runStepsUnlessAborted } from '../../src/extract/steps.js';
import { bold, pairsOf, word } from '../support/forms.js';
import { p, run } from '../support/word.js';

test('a signal stops the extraction of a long table part way', async () => {
  const lines = Array.from({ length: 20_000 }, (_, i) => `${i},Name ${i.toString(36)},${i * 3}`);
  const document = await stages.read(Buffer.from(`id,name,sum\n${lines.join('\n')}`), { name: 'a.csv' });
  const controller = new AbortController();
  const steps = extractionSteps(document, 'a.csv', {});
  setImmediate(() => controller.abort());
  await expect(runStepsUnlessAborted(steps, controller.signal)).rejects.toMatchObject({ code: 'aborted' });
  expect(steps.next().done).toBe(false);
});

test('struck text is no part of a value', async () => {
  const struck = (text) => run(text, '<w:strike/>');
  const lines = [p(run('Fee: ') + struck('500') + run(' 300')), p(run('Term: shall ') + struck('not') + run(' renew'))];
  expect(await pairsOf(word(...lines))).toEqual(['Fee=300', 'Term=shall renew']);
});

test('the explanation names what was nearly accepted', async () => {
  const { details } = await extract(word(bold('Visit Record'), 'Breed: Pug'), { details: true });
  expect(details[0].explanation).toContainEqual(
    expect.stringMatching(/^no title: "Visit Record" .*worded as title.*needs 6/),
  );
});
