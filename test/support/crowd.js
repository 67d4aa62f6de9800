const { API, simulate } = require('.');

const files = [
  {
    source: `function READ(url, options) {
      return fetchWithRetry(url, { cache: 300, deadlineSeconds: 25, ...options }).getContentText();
    }`,
  },
];

/** A simulator with the custom function READ, whose API gives these answers in turn. */
function crowd(...answers) {
  const gas = simulate({ files });
  gas.serve(API, ...answers);
  return gas;
}

module.exports = { crowd, files };
