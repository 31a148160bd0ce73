// Loaded into a measured process: hands its use of CPU and memory to the parent.
const { writeSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

// A child process inherits this hook, but not the pipe.
const pipe = Number(process.env.BENCH_USAGE_PIPE);
delete process.env.BENCH_USAGE_PIPE;
if (isMainThread && pipe) process.on('exit', () => writeSync(pipe, JSON.stringify(process.resourceUsage())));
