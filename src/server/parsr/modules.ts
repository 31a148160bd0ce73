// Parsr's routes that describe the installation.
import type { FastifyInstance } from 'fastify';
import { builtInModules } from '../../api/modules.js';
import { DEFAULT_CLEANER } from '../../clean/modules.js';
import { optionSpecsOf } from '../../clean/option-specs.js';
import { VERSION } from '../../jobs/version.js';
import type { Module } from '../../model/module.js';
import { HttpError } from '../http-error.js';

const parsrName = (module: Module): string => module.alias ?? module.name;

function moduleNamed(name: string): Module {
  const module = builtInModules.find((each) => each.name === name || each.alias === name);
  if (module) return module;
  throw new HttpError(404, 'not-found', 'there is no such module');
}

function optionsOf(module: Module, withRanges: boolean): object {
  return Object.fromEntries(
    optionSpecsOf(module).map(({ name, value, range }) => [name, withRanges ? { value, range } : value]),
  );
}

function defaultConfig(withRanges: boolean): object {
  const cleaner = DEFAULT_CLEANER.map((name) => {
    const module = moduleNamed(name);
    const options = optionsOf(module, withRanges);
    return Object.keys(options).length ? [parsrName(module), options] : parsrName(module);
  });
  const formats = { json: true, simpleJson: true, text: true, markdown: true, csv: true, pdf: false };
  return {
    version: 0.9,
    extractor: { pdf: 'pdfminer', ocr: 'tesseract', language: ['eng', 'chi_sim'] },
    cleaner,
    output: { granularity: 'word', includeMarginals: false, includeDrawings: false, formats },
  };
}

export function addModuleRoutes(app: FastifyInstance): void {
  app.get<{ Querystring: { specs?: string } }>('/default-config', async ({ query }) =>
    defaultConfig(query.specs === 'true'),
  );
  app.get('/modules', async () => builtInModules.map(parsrName));
  app.get<{ Params: { name: string } }>('/module-config/:name', async ({ params }) => {
    const module = moduleNamed(params.name);
    return { name: parsrName(module), description: module.description, specs: optionsOf(module, true) };
  });
  app.get('/check-installation', async (_, reply) =>
    reply
      .type('text/html; charset=utf-8')
      .send(`<table><tr><th>Dependency</th><th>Found</th></tr><tr><td>docstitch</td><td>${VERSION}</td></tr></table>`),
  );
}
