// What a release stored must open in every later one. Add a sample for each new format, and never edit an old one.
const { URL, serving } = require('../support');
const { paged, records, syncing, tableOf } = require('../support/sync');

describe.each([[1, require('./stored/format-1.json')]])('format %i', (_, { savedAt, target, hidden, linkCursor }) => {
  test('a paused sync goes on from its staged rows, and knows the published ones as its own', () => {
    const gas = syncing(paged(records(6), 2), { now: savedAt });
    gas.sheet('Data', target);
    gas.sheet(`_sync_${gas.data.id}`, hidden);
    expect(gas.sync()).toEqual({ state: 'complete', rows: 6, pages: 3 });
    expect(gas.requests.map(({ query }) => query.after)).toEqual(['4']);
    expect(gas.data.values()).toEqual(tableOf(records(6)));
  });

  test("a page cursor resumes, with today's key", () => {
    const gas = serving({ json: [] });
    gas.pages(URL, { paging: 'link', query: { key: 'new' }, resumeFrom: linkCursor });
    expect(gas.requests[0].url).toBe(`${URL}?p=2&key=new`);
  });
});
