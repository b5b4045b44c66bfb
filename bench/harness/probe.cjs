// Loaded into every bot that is measured. Answers each line on standard input with what the process has used.
const { existsSync, readFileSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

const STATUS = '/proc/self/status';

/** On Linux a child's `maxRSS` starts at the size of its parent. */
const peakKilobytes = () =>
  existsSync(STATUS) ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8'))[1]) : process.resourceUsage().maxRSS;

function usage() {
  const { user, system } = process.cpuUsage();
  return {
    cpuMs: (user + system) / 1000,
    rssMb: process.memoryUsage.rss() / 1e6,
    peakMb: (peakKilobytes() * 1024) / 1e6,
  };
}

if (isMainThread) {
  process.stdin.on('data', (question) => console.log(`usage ${String(question).trim()} ${JSON.stringify(usage())}`));
  // A benchmark that was killed leaves no bot behind.
  process.stdin.on('end', () => process.exit(1)).unref();
}
