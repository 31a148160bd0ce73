#!/usr/bin/env node
import { Command, CommanderError, Option } from 'commander';
import { VERSION } from '../jobs/version.js';
import { addReadingFlags, oneOf } from './flags.js';
import { EXIT, reportFatal } from './messages.js';

/** Loads a command only when it runs: start-up time is most of a small conversion. */
function lazily<Args extends unknown[]>(load: () => Promise<{ run(...args: Args): Promise<number> }>) {
  return async (...args: Args): Promise<void> => {
    process.exitCode = await (await load()).run(...args);
  };
}

const program = new Command('docstitch')
  .description('Convert documents to Markdown or JSON, and extract piles of reports into one table.')
  .version(VERSION)
  .showHelpAfterError('(add --help to see the flags)')
  .exitOverride();

addReadingFlags(
  program
    .command('convert')
    .description('convert files and folders')
    .argument('<input...>', 'files and folders')
    .option('-o, --output <dir>', 'folder for the results; without it, one result goes to standard output')
    .addOption(
      oneOf('--to <format>', 'output format', [
        'md',
        'json',
        'html',
        'text',
        'csv',
        'chunks',
        'parsr',
        'mineru',
      ]).default('md'),
    )
    .option('--keep-furniture', 'keep headers, footers and page numbers in place')
    .option('--page-markers', 'mark where each page begins')
    .option('--images', 'save the figures, and link to them')
    .addOption(new Option('--no-table-merge', 'leave a table cut where a page or column cuts it')),
).action(lazily(() => import('./convert.js')));

program
  .command('modules')
  .description('list the modules and their options')
  .option('--config <file>', 'also list the plugins of this config')
  .action(lazily(() => import('./modules.js')));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  else process.exitCode = reportFatal(error);
}
