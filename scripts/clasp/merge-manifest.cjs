// Decides each top-level setting of the manifest. CommonJS, so that Jest loads it without a transform.
const { isDeepStrictEqual } = require('node:util');

const MANIFEST = 'appsscript.json';

// A new script has "dependencies": {}, which is nobody's choice.
const isUnset = (value) => value === undefined || JSON.stringify(value) === '{}';
const same = (one, other) => (isUnset(one) && isUnset(other)) || isDeepStrictEqual(one, other);

function actionFor(name, { wanted, remote, previous, mayOverwrite }) {
  if (same(wanted, remote)) return 'unchanged';
  // The library parses on no other runtime.
  if (name === 'runtimeVersion') return 'updated';
  if (same(wanted, previous)) return 'kept';
  return same(remote, previous) || mayOverwrite ? 'updated' : 'conflict';
}

/**
 * Returns `{ name, action, value }` for each setting. One is sent only if it changed here since the last push.
 * Before the first push, the library's defaults fill gaps and give way to whatever the script has.
 */
function mergeManifest({ defaults, wanted, remote, lastPushed, mayOverwrite }) {
  return Object.keys({ ...remote, ...wanted }).map((name) => {
    const yieldingDefault = isUnset(remote[name]) ? undefined : defaults[name];
    const previous = lastPushed ? lastPushed[name] : yieldingDefault;
    const action = actionFor(name, { wanted: wanted[name], remote: remote[name], previous, mayOverwrite });
    return { name, action, value: action === 'updated' ? wanted[name] : remote[name] };
  });
}

module.exports = { MANIFEST, mergeManifest };
