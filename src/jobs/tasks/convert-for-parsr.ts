import { writeFiles } from '../../api/render.js';
import { parsrSimpleJson, parsrTables } from '../../compat/parsr/simple.js';
import { conversionTask } from './convert.js';

/** Writes all that Parsr's routes give, from one reading of the file. */
export default conversionTask(async (document, _name, _format, options) => {
  const all = await Promise.all(
    (['parsr', 'md', 'text'] as const).map((format) => writeFiles(document, 'document', format, options)),
  );
  const [, ...pictures] = all[0];
  return [
    ...all.map(([main]) => main),
    { path: 'document.simple.json', content: [JSON.stringify(parsrSimpleJson(document, options))] },
    ...parsrTables(document).map(({ page, table, csv }) => ({ path: `csv/${page}-${table}.csv`, content: [csv] })),
    ...pictures,
  ];
});
