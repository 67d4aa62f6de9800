const { range, simulate } = require('../support');
const { samplesIn, sectionsOf } = require('../support/markdown.js');
const { hubspot, KEY } = require('./vendors.js');

const ORIGIN = 'https://api.hubapi.com';
const NEW_NAME = 5;
const NEW_PHONE = 6;
const INVALID = { status: 'error', category: 'VALIDATION_ERROR', message: 'Property values were not valid' };

/** Model-written. HubSpot documents a 207 for bad values only for creating, so an update may also be rejected whole. */
function batchUpdate(contacts, rejectsWhole) {
  return ({ headers, json: { inputs } }) => {
    if (headers.authorization !== `Bearer ${KEY}`) return 401;
    const invalid = inputs.filter(({ properties }) => properties.phone === 'none');
    if (inputs.length > 100 || (rejectsWhole && invalid.length > 0)) return { status: 400, json: INVALID };
    const errors = invalid.map(({ objectWriteTraceId: id }) => ({ ...INVALID, context: { objectWriteTraceId: [id] } }));
    const results = [];
    for (const { id, properties } of inputs.filter((input) => !invalid.includes(input))) {
      const contact = contacts.find((one) => one.id === id);
      if (contact) results.unshift({ id, properties: Object.assign(contact, properties), archived: false });
      else errors.push({ status: 'error', category: 'OBJECT_NOT_FOUND', message: 'Not found', context: { ids: [id] } });
    }
    const json = { status: 'COMPLETE', results, startedAt: '2026-01-02T03:04:05Z' };
    return errors.length > 0 ? { status: 207, json: { ...json, errors, numErrors: errors.length } } : { json };
  };
}

function synced(count, rejectsWhole) {
  const contacts = range(count).map((n) => ({
    id: `${n + 1}`,
    email: `${n}@example.test`,
    lastname: 'Old',
    phone: 'x1',
  }));
  const gas = simulate({ files: samplesIn(sectionsOf('docs/recipes.md').HubSpot, 'js').map((source) => ({ source })) });
  gas.properties['api.hubapi.com header Authorization'] = `Bearer ${KEY}`;
  gas.serve(ORIGIN, hubspot(contacts));
  gas.serve(`${ORIGIN}/crm/v3/objects/contacts/batch/update`, batchUpdate(contacts, rejectsWhole));
  const sheet = gas.sheet('Contacts');
  const run = (name) => {
    gas.advance(3700);
    gas.run(name);
  };
  run('syncContacts');
  sheet.type(1, NEW_NAME, 'New name');
  sheet.type(1, NEW_PHONE, 'New phone');
  const statuses = () =>
    sheet
      .values()
      .slice(1)
      .map((row) => row[NEW_PHONE]);
  const batches = () => gas.requests.flatMap(({ json }) => (json ? [json.inputs] : []));
  return { contacts, sheet, run, statuses, batches };
}

test('edits reach HubSpot in batches, once, and the next sync shows them', () => {
  const { contacts, sheet, run, statuses, batches } = synced(150);
  for (const n of range(120)) sheet.type(n + 2, NEW_NAME, `Name ${n}`);
  run('sendEdits');
  expect(
    batches()
      .map(({ length }) => length)
      .sort(),
  ).toEqual([100, 20]);
  expect(contacts.map(({ lastname, phone }) => [lastname, phone])).toEqual(
    range(150).map((n) => [n < 120 ? `Name ${n}` : 'Old', 'x1']),
  );
  contacts.unshift({ id: '999', email: 'new@example.test', lastname: 'New', phone: 'x1' });
  run('syncContacts');
  run('sendEdits');
  expect(batches()).toHaveLength(2);
  expect(
    sheet
      .values()
      .find(([id]) => String(id) === '1')
      .slice(2, 5),
  ).toEqual(['Name 0', 'x1', 'Name 0']);
  expect(statuses().filter((status) => /^Sent/.test(status))).toHaveLength(120);
});

test.each([false, true])(
  'a rejected edit fails alone, and goes again once corrected (whole batch rejected: %s)',
  (rejectsWhole) => {
    const { contacts, sheet, run, statuses, batches } = synced(4, rejectsWhole);
    for (const [n, phone] of ['x2', 'none', 'x3', 'x4'].entries()) sheet.type(n + 2, NEW_PHONE, phone);
    contacts.pop();
    run('sendEdits');
    expect(statuses()).toEqual(
      [/^Sent/, /^Failed.*not valid/, /^Sent/, /^Failed.*Not found/].map(expect.stringMatching),
    );
    const before = batches().length;
    sheet.type(3, NEW_PHONE, 'x5');
    run('sendEdits');
    expect(batches().slice(before)).toEqual([[{ id: '2', objectWriteTraceId: '2', properties: { phone: 'x5' } }]]);
    expect(contacts.map(({ phone }) => phone)).toEqual(['x2', 'x5', 'x3']);
  },
);

test('a phone number that Sheets took for a number is not sent', () => {
  const { contacts, sheet, run } = synced(2);
  sheet.type(2, NEW_PHONE, '030123456');
  sheet.type(3, NEW_PHONE, 'x2');
  expect(() => run('sendEdits')).toThrow(/row 2.*plain text/);
  expect(contacts.map(({ phone }) => phone)).toEqual(['x1', 'x2']);
});
