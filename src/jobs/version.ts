import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import manifest from '../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

/** Tells apart two builds of one version, such as two commits of a checkout. */
export const buildId = (): string => readFileSync(createRequire(import.meta.url).resolve('#dist/build-id'), 'utf8');
