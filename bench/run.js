// npm run bench -- [--variations | --real-time] [--seeds 20] [name...]
const { join } = require('node:path');
const { parseArgs } = require('node:util');
const { createSimulator } = require('gas-fetch-with-retry/testing');
const { median } = require('./median.js');
const { range } = require('./workloads.js');

const { values: flags, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    variations: { type: 'boolean' },
    'real-time': { type: 'boolean' },
    seeds: { type: 'string', default: '20' },
  },
});

function runSide(scenario, side) {
  const files = [join(__dirname, 'scripts', `${side}.js`)];
  return range(Number(flags.seeds)).map((index) => {
    const seed = index + 1;
    return scenario.run(createSimulator({ seed, files, library: side === 'product', latency: scenario.latency }), seed);
  });
}

const mediansOf = (runs) =>
  Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))]));

function describe(figures, shows = []) {
  const optional = ['refused', 'killed'].filter((key) => figures[key] > 0);
  const counts = ['right', 'requests', ...optional, ...shows].map((key) => `${+figures[key].toFixed(2)} ${key}`);
  return [...counts, `${figures.seconds.toFixed(1)} s`].join(', ');
}

function simulated(scenarios) {
  const chosen = scenarios.filter(({ name }) => names.length === 0 || names.some((part) => name.includes(part)));
  if (chosen.length === 0 || !(flags.seeds >= 1))
    throw new Error('No scenario has that name, or --seeds is no number.');
  console.log(`Simulated, on virtual time. Medians over ${flags.seeds} seeds.\n`);
  console.log('| Scenario | gas-fetch-with-retry | Pasted loop | Target |\n|---|---|---|---|');
  for (const scenario of chosen) {
    const [runs, baselineRuns] = ['product', 'baseline'].map((side) => runSide(scenario, side));
    const [ours, baseline] = [runs, baselineRuns].map(mediansOf);
    const { name, shows, target = '', meets } = scenario;
    const passes = (figures) => meets(figures, baseline);
    const verdict = meets ? `: ${passes(ours) ? 'met' : 'MISSED'} (${runs.filter(passes).length} seeds)` : '';
    console.log(`| ${name} | ${describe(ours, shows)} | ${describe(baseline, shows)} | ${target}${verdict} |`);
    if (meets && !passes(ours)) process.exitCode = 1;
  }
}

if (flags['real-time']) require('./real-time.js').report();
else simulated(require(flags.variations ? './variations.js' : './scenarios.js'));
