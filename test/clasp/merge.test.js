const { mergeManifest } = require('../../scripts/clasp/merge-manifest.cjs');
const { mergeSources } = require('../../scripts/clasp/merge-sources.cjs');

const none = undefined;

describe('a file', () => {
  const withLibrary = (source) => new Map([['Library.gs', ''], ...(source === none ? [] : [['Code.gs', source]])]);
  const overwrite = { overwrite: ['Code.gs'] };

  test.each([
    ['new here', 'a', none, none, {}, 'added', 'a'],
    ['changed here', 'b', 'a', 'a', {}, 'updated', 'b'],
    ['changed in the same way on both sides', 'b', 'b', 'a', {}, 'unchanged', 'b'],
    ['changed here, and in line endings there', 'c', 'a\nb', 'a\r\nb\r\n', {}, 'updated', 'c'],
    ['changed in the editor', 'a', 'b', 'a', {}, 'conflict', 'a'],
    ['changed on both sides', 'c', 'b', 'a', {}, 'conflict', 'c'],
    ['different before the first push', 'a', 'b', none, {}, 'conflict', 'a'],
    ['changed in the editor, with --overwrite', 'a', 'b', 'a', overwrite, 'updated', 'a'],
    ['changed in the editor, with --overwrite of another', 'a', 'b', 'a', { overwrite: ['B.gs'] }, 'conflict', 'a'],
    ["still the editor's placeholder", 'a', 'function myFunction() {\n  \n}\n', none, {}, 'updated', 'a'],
    ['made in the editor', none, 'b', none, {}, 'kept', 'b'],
    ['made in the editor and empty', none, '', none, {}, 'kept', ''],
    ['made in the editor, with --delete', none, 'b', none, { remove: ['Code.gs'] }, 'deleted', 'b'],
    ['removed here', none, 'a', 'a', {}, 'deleted', 'a'],
    ['removed here but changed in the editor', none, 'b', 'a', {}, 'kept', 'b'],
  ])('%s', (_title, local, remote, lastPushed, options, action, source) => {
    const [, file] = mergeSources({
      local: withLibrary(local),
      remote: withLibrary(remote),
      lastPushed: withLibrary(lastPushed),
      overwrite: [],
      remove: [],
      ...options,
    });
    expect(file).toEqual({ name: 'Code.gs', action, source });
  });
});

describe('a manifest setting', () => {
  const defaults = { timeZone: 'UTC', runtimeVersion: 'V8' };
  const merged = (name, { wanted, remote, lastPushed, mayOverwrite = false }) =>
    mergeManifest({
      defaults,
      wanted: { ...defaults, [name]: wanted },
      remote: { [name]: remote },
      lastPushed,
      mayOverwrite,
    }).find((setting) => setting.name === name);

  test.each([
    ["a default gives way to the editor's", 'timeZone', 'UTC', 'Tokyo', 'kept', 'Tokyo'],
    ['a default fills a gap', 'timeZone', 'UTC', none, 'updated', 'UTC'],
    ["the user's own fills a gap", 'dependencies', { libraries: [1] }, {}, 'updated', { libraries: [1] }],
    ["the user's own does not replace the editor's", 'timeZone', 'Paris', 'Tokyo', 'conflict', 'Tokyo'],
    ['the runtime becomes V8', 'runtimeVersion', 'V8', 'DEPRECATED_ES5', 'updated', 'V8'],
  ])('on the first push, %s', (_title, name, wanted, remote, action, value) => {
    expect(merged(name, { wanted, remote })).toEqual({ name, action, value });
  });

  test.each([
    ['changed here', ['b'], ['a'], false, 'updated', ['b']],
    ['removed here', none, ['a'], false, 'updated', none],
    ['changed in the editor', ['a'], ['b'], false, 'kept', ['b']],
    ['removed in the editor', ['a'], none, false, 'kept', none],
    ['changed only in the editor, with --overwrite', ['a'], ['b'], true, 'kept', ['b']],
    ['changed on both sides', ['c'], ['b'], false, 'conflict', ['b']],
    ['changed on both sides, with --overwrite', ['c'], ['b'], true, 'updated', ['c']],
  ])('%s since the last push', (_title, wanted, remote, mayOverwrite, action, value) => {
    const lastPushed = { oauthScopes: ['a'] };
    expect(merged('oauthScopes', { wanted, remote, lastPushed, mayOverwrite })).toMatchObject({ action, value });
  });
});
