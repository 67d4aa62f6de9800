// A workload drives one side's script in a simulator and gives its figures.

const API = 'https://api.example.test';

const range = (length) => Array.from({ length }, (_, index) => index);
const pathsOf = (count) => range(count).map((index) => `/items/${index}`);
const echo = ({ path }) => ({ json: { path } });

/** Fails a share of the requests, by a sequence of its own so that both sides meet the same luck. */
function failing(share, seed, failure, answer) {
  let state = seed * 7919;
  return (request) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32 < share ? failure : answer(request);
  };
}

function measure(gas, work) {
  const start = { time: gas.now, requests: gas.requests.length, calls: gas.calls.length };
  const figures = work();
  const requests = gas.requests.slice(start.requests);
  const count = (pattern) => gas.calls.slice(start.calls).filter((name) => pattern.test(name)).length;
  return {
    killed: 0,
    requests: requests.length,
    refused: requests.filter(({ status }) => status === 429).length,
    seconds: (gas.now - start.time) / 1000,
    sleeps: count(/^Utilities\.sleep/),
    locks: count(/^Lock/),
    cacheReads: count(/^Cache\.get/),
    ...figures,
  };
}

function inOneTrigger(gas, call, paths, isRight) {
  try {
    const values = gas.run(
      call,
      paths.map((path) => API + path),
    );
    return { right: values.filter((value, index) => isRight(value, paths[index])).length };
  } catch (error) {
    if (error.name !== 'ExecutionKilled') throw error;
    return { right: 0, killed: 1 };
  }
}

function singles(gas, count, answer) {
  gas.serve(API, answer);
  return measure(gas, () => inOneTrigger(gas, 'singles', pathsOf(count), (text, path) => text.includes(path)));
}

function batch(gas, count, answer) {
  gas.serve(API, answer);
  return measure(gas, () => inOneTrigger(gas, 'batch', pathsOf(count), (value, path) => value === path));
}

function cells(gas, call, paths, answer) {
  gas.serve(API, answer);
  return measure(gas, () => {
    const outcomes = gas.together(paths.map((path) => ({ call, args: [API + path] })));
    return {
      right: outcomes.filter(({ value }, index) => value === paths[index]).length,
      told: outcomes.filter(({ error }) => /Come back in/.test(error?.message)).length,
      killed: outcomes.filter(({ killed }) => killed).length,
    };
  });
}

/** A trigger every ten minutes, until the copy is complete or has had five runs. */
function sync(gas, seed) {
  const [rows, pageSize, mostRuns] = [50_000, 100, 5];
  const record = (id) => Object.fromEntries(range(10).map((column) => [`c${column}`, column ? `text ${id}` : id]));
  const page = ({ query: { after = 0 } }) => {
    const end = Number(after) + pageSize;
    const data = range(pageSize).map((index) => record(Number(after) + index));
    return { json: { data, next: end < rows ? end : null }, latencyMs: 1000 };
  };
  gas.serve(API, failing(1 / 20, seed, { status: 503, latencyMs: 1000 }, page));
  const sheet = gas.sheet('Data');
  return measure(gas, () => {
    const figures = { runs: 0, killed: 0, seconds: 0 };
    for (let state; state !== 'complete' && figures.runs < mostRuns; figures.runs++) {
      const start = gas.now;
      try {
        state = gas.run('sync', `${API}/items`);
      } catch (error) {
        if (error.name !== 'ExecutionKilled') throw error;
        figures.killed++;
      }
      figures.seconds += (gas.now - start) / 1000;
      gas.advance(600 - (gas.now - start) / 1000);
    }
    const ids = sheet.values().slice(1);
    return { ...figures, right: ids.length === rows ? ids.filter(([id], index) => id === index).length : 0 };
  });
}

module.exports = { API, batch, cells, echo, failing, pathsOf, range, singles, sync };
