// A worker, so that several of these can sleep at the same time.
const { parentPort, workerData: url } = require('node:worker_threads');
const { createSimulator } = require('gas-fetch-with-retry/testing');

const gas = createSimulator({ live: true });

function fetchOnce({ fetchWithRetry }) {
  let refusalHeaders;
  const response = fetchWithRetry(url, {
    // With no backoff and one retry, only the server's own hint can carry a call into the next window.
    baseDelaySeconds: 0,
    maxAttempts: 2,
    check(answer) {
      if (answer.getResponseCode() === 429) refusalHeaders = Object.keys(answer.getHeaders());
    },
  });
  return { body: response.json(), attempts: response.attempts, refusalHeaders };
}

// The second call is refused, unless the machine is so slow that the window has passed.
let outcome;
for (let calls = 0; calls < 20 && !outcome?.refusalHeaders; calls++) outcome = gas.run(fetchOnce);
parentPort.postMessage({ ...outcome, statuses: gas.requests.map(({ status }) => status) });
