// Preloaded into the program under test. It writes its memory, in MB, to PROBE_FILE on SIGUSR2 and at its exit.
const { writeFileSync } = require('node:fs');

function report() {
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  const figures = { live: (heapUsed + external) / 1e6, peak: process.resourceUsage().maxRSS / 1e3 };
  writeFileSync(process.env.PROBE_FILE, JSON.stringify(figures));
}

process.on('SIGUSR2', report).on('exit', report);
