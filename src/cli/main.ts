#!/usr/bin/env node
import { Command, CommanderError, Option } from 'commander';
import { printOut } from '../jobs/outputs/print.js';
import { VERSION } from '../jobs/version.js';
import { DETAILS, OUTPUT_FORMATS } from '../write/options.js';
import {
  addBatchFlags,
  addInputFlags,
  addLimitFlags,
  addOcrFlags,
  addReadingFlags,
  oneOf,
  repeatable,
  seconds,
  someOf,
  wholeNumber,
} from './flags.js';
import { EXIT, reportFatal } from './messages.js';

/** Loads a command only when it runs: start-up time is most of a small conversion. */
function lazily<Args extends unknown[]>(load: () => Promise<{ run(...args: Args): Promise<number> }>) {
  return async (...args: Args): Promise<void> => {
    process.exitCode = await (await load()).run(...args);
  };
}

function fail(error: unknown): void {
  process.exitCode = reportFatal(error);
}

const INPUTS = 'files, folders, zips and wildcards; - is standard input';

const EXAMPLES = `
Examples:
  docstitch convert paper.pdf -o paper.md
  docstitch convert papers -o out --to md,json
  docstitch extract reports --examples typed.xlsx -o all.xlsx
  docstitch extract --help`;

const program = new Command('docstitch')
  .description('Convert documents to Markdown or JSON, and extract piles of reports into one table.')
  .version(VERSION)
  .addHelpText('after', EXAMPLES)
  .showHelpAfterError('(add --help to see the flags)')
  .configureOutput({ writeOut: (text) => void printOut([text]).catch(fail) })
  .exitOverride();

addBatchFlags(
  program
    .command('convert')
    .description('convert documents to Markdown, JSON or another format')
    .argument('<input...>', INPUTS)
    .option(
      '-o, --output <path>',
      'a folder for the results, or a file such as x.md for one; without it, standard output',
    )
    .addOption(
      someOf(
        '--to <formats>',
        'one or more formats, with commas (default: md, or that of the file in -o)',
        OUTPUT_FORMATS,
      ),
    )
    .option('--keep-furniture', 'keep headers, footers and page numbers in place')
    .option('--page-markers', 'mark where each page begins')
    .addOption(oneOf('--detail <level>', 'how much geometry JSON holds (default: blocks)', DETAILS))
    .option('--max-tokens <n>', 'the most tokens in a chunk (default: 512)', wholeNumber(16, 1e9))
    .option('--overlap <n>', "tokens of a chunk's end that the next one repeats (default: 0)", wholeNumber(0, 1e9))
    .option('--images', 'save the figures, and link to them'),
).action(lazily(() => import('./convert.js')));

addBatchFlags(
  program
    .command('extract')
    .description('turn reports and forms into one table')
    .argument('<input...>', INPUTS)
    .option('-o, --output <file>', 'a .jsonl, .xlsx, .csv or .sqlite file; without it, JSON Lines on standard output')
    .option(
      '--examples <file>',
      'rows that you typed, in a CSV file or workbook; the other files are filled in like them',
    )
    .option('--profile <file>', 'the report types and keys of the pile, in YAML')
    .option('--corrections <file>', 'values that were corrected in the workbench')
    .addOption(oneOf('--per <unit>', 'one row for each report, or for each file', ['report', 'file']).default('report'))
    .option(
      '--pivot <item=value>',
      'a column for each item of the tables with these two headings; may be repeated',
      repeatable,
    )
    .option('--explain', 'print what each stage decided')
    .option('--split-to <dir>', 'also write each report as text, in folders by type'),
).action(lazily(() => import('./extract.js')));

addBatchFlags(
  program
    .command('learn')
    .description('learn from rows that you typed, and save that in a profile')
    .argument('<input...>', INPUTS)
    .requiredOption('--examples <file>', 'a CSV file or workbook with a column "file" and a column for each key')
    .option('-o, --output <file>', 'the YAML file to write or add to; without it, standard output')
    .option('--profile <file>', 'a profile to add to; its rules and comments are kept'),
).action(lazily(() => import('./learn.js')));

addInputFlags(
  program
    .command('discover')
    .description('draft a profile from a pile of reports')
    .argument('<input...>', INPUTS)
    .option('-o, --output <file>', 'the YAML file to write or add to; without it, standard output')
    .option('--profile <file>', 'a profile to add to; its edits and comments are kept')
    .option(
      '--min-count <n>',
      'leave out labels that fewer reports have (default: 3, more in a large pile)',
      wholeNumber(1, 1e9),
    ),
).action(lazily(() => import('./discover.js')));

program
  .command('evaluate')
  .description('compare records with true ones')
  .argument('<records>', 'JSON Lines from extract')
  .argument('<truth>', 'rows that you typed, in a CSV file or workbook; or true records, as JSON Lines')
  .option('--key-weight <share>', "the key's share of a pair's accuracy (default: 0.5)", Number)
  .option('--blind', 'compare labels as written, not keys')
  .option('--encoding <name>', 'encoding of a CSV file of rows (default: utf-8)')
  .option('--json', 'print all figures and misses as JSON')
  .action(lazily(() => import('./evaluate.js')));

addInputFlags(
  program
    .command('inspect')
    .description('draw the structure of a document over its pages')
    .argument('<file>', 'one document; - is standard input')
    .option('-o, --output <file>', 'the HTML file to write; without it, standard output'),
).action(lazily(() => import('./inspect.js')));

program
  .command('modules')
  .description('list the modules and their options')
  .option('--config <file>', 'also list the plugins of this config')
  .action(lazily(() => import('./modules.js')));

addLimitFlags(
  addOcrFlags(
    program
      .command('serve')
      .description('run the workbench and the HTTP API')
      .option('--port <n>', 'port; 0 takes any free one', wholeNumber(0, 65535), 3001)
      .option('--host <address>', 'address to listen on; any but loopback needs --token or --trust', '127.0.0.1')
      .addOption(new Option('--token <token>', 'bearer token that clients must send').env('DOCSTITCH_TOKEN'))
      .option(
        '--trust <address>',
        'an IP address or range, such as 172.18.0.0/16, that needs no token; may be repeated',
        repeatable,
      )
      .option(
        '--allow-host <name>',
        'a name by which a proxy reaches it; may be repeated',
        (name, all: string[] = []) => [...all, name.toLowerCase()],
      )
      .option('--data <dir>', 'folder for jobs and their files', '.docstitch-data')
      .option('--redis <url>', 'hand the files to the workers of this Redis')
      .option('--max-upload <megabytes>', 'size limit of one request', wholeNumber(1, 2 ** 20), 256)
      .option('--max-queue <n>', 'most unfinished jobs', wholeNumber(1, 1e5), 500)
      .option('--expire <seconds>', 'how long a finished job is kept', seconds, 86400),
  ),
).action(lazily(() => import('./serve.js')));

addLimitFlags(
  program
    .command('worker')
    .description('read files for a server or a batch that uses Redis')
    .requiredOption('--redis <url>', 'such as redis://localhost:6379'),
).action(lazily(() => import('./worker.js')));

addReadingFlags(
  program
    .command('mcp')
    .description('serve documents to an agent by the Model Context Protocol, on standard input and output')
    .argument('[folder...]', 'the folders that it may read (default: the current one)'),
).action(lazily(() => import('./mcp.js')));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  else fail(error);
}
