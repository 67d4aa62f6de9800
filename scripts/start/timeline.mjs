import { STATUS_CODES } from 'node:http';
import { redactUrls } from './redact.mjs';

// The library's other cache keys are for cooperation between executions, and would only clutter the timeline.
const isCopyKey = (key) => /^fwr:copy:[^:]+$/.test(key);
const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

const DESCRIPTIONS = {
  response: ({ request, status }) => [request.method, `${request.url} → ${status} ${STATUS_CODES[status] ?? ''}`],
  failure: ({ request, message }) => [request.method, `${request.url} → ${message}`],
  sleep: ({ ms }) => ['sleep', seconds(ms)],
  log: ({ level, text }) => [level, text],
  'cache-read': ({ found }) => (found.some(isCopyKey) ? ['cache', 'found a copy'] : undefined),
  'cache-write': ({ keys }) => (keys.some(isCopyKey) ? ['cache', 'stored a copy'] : undefined),
};

/** Returns an `onEvent` listener that prints a line for each thing that happens. */
export function printTimeline(demoUrl) {
  return (event) => {
    const description = DESCRIPTIONS[event.type](event);
    if (!description) return;
    const [label, text] = description;
    const margin = `${seconds(event.time).padStart(8)}  ${label.padEnd(7)} `;
    console.log(
      margin +
        redactUrls(text, demoUrl)
          .trimEnd()
          .replaceAll('\n', `\n${' '.repeat(margin.length)}`),
    );
  };
}
