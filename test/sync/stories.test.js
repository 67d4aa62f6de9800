// Syncs under kills and failing calls that never cease, while a person sorts, filters, types and moves rows and columns.
const { seeds } = require('../support/seeds');
const { MODES, playStory } = require('./support/busy-sheet');

const faultsIn = (numbers, mode, settings) =>
  numbers
    .map((seed) => ({ seed, fault: playStory(seed, mode, { withColumns: true, ...settings }).fault }))
    .filter(({ fault }) => fault);

describe.each(MODES)('%s', (mode) => {
  test('each typed cell ends beside its record or is handed back, and each record is there once', () => {
    expect(faultsIn(seeds(8, 1000), mode)).toEqual([]);
  });

  test('and so where nearly every write meets several edits', () => {
    expect(faultsIn(seeds(4, 200), mode, { size: 5, activity: 0.01, burst: 0.5 })).toEqual([]);
  });

  test('and so in a grid that is too large to read for each write', () => {
    expect(faultsIn(seeds(2, 100), mode, { spareColumns: 900 })).toEqual([]);
  });

  test('and so, or the sync says which rows may have lost an edit, where not even whole columns are read', () => {
    expect(faultsIn(seeds(2, 100), mode, { spareColumns: 900, spareRows: 4000 })).toEqual([]);
  });

  test('and so in a table of many columns', () => {
    expect(faultsIn(seeds(1, 40), mode, { size: 6, padding: 30 })).toEqual([]);
  });
});
