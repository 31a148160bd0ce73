import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Config, checkConfig } from '../clean/config.js';
import { asDocstitchError, DocstitchError, messageOf } from '../model/errors.js';
import { readUserText } from './input.js';

/** A config from its JSON or YAML text. */
export async function parseConfig(text: string): Promise<Config> {
  const { parse } = await import('yaml');
  try {
    // Editors allow JSON's lines to be comments, which YAML spells otherwise.
    return checkConfig(parse(text.replace(/\r\n?/g, '\n').replace(/^[ \t]*\/\//gm, '#')));
  } catch (error) {
    if (error instanceof DocstitchError) throw error;
    throw new DocstitchError('invalid-config', messageOf(error).split('\n')[0].replace(/:$/, ''), { cause: error });
  }
}

/** Reads a JSON or YAML config. Its plugins are looked for from the file's own folder. */
export async function loadConfig(path: string): Promise<Config> {
  const locate = (plugin: string): string => {
    try {
      return pathToFileURL(createRequire(resolve(path)).resolve(plugin)).href;
    } catch (cause) {
      throw new DocstitchError('invalid-config', `plugin ${plugin} is not found; a file's path begins with ./`, {
        cause,
      });
    }
  };
  try {
    const config = await parseConfig(await readUserText(path, 'invalid-config'));
    return config.plugins ? { ...config, plugins: config.plugins.map(locate) } : config;
  } catch (error) {
    throw asDocstitchError(error, 'invalid-config', path);
  }
}
