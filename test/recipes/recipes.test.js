const { range, simulate } = require('../support');
const { runFormula, samplesIn, sectionsOf } = require('../support/markdown.js');
const vendors = require('./vendors.js');

const { '': opening, ...sections } = sectionsOf('docs/recipes.md');
const RECIPES = { 'Open-Meteo': opening, ...sections };
const HOUR = 3600;
const MOMENT = '2026-01-02T03:04:05Z';

/** Matches any moment of that day in the spreadsheet's time zone, which is UTC. */
const day = (text) => ({ asymmetricMatch: (cell) => cell?.toISOString?.().startsWith(text) === true });

/** Does what the page says: sets the script property, adds the sheet, and pastes the script or types the formula. */
function follow(heading, server, rows) {
  const text = RECIPES[heading];
  const [[script], [formula]] = [samplesIn(text, 'js'), samplesIn(text, 'text')];
  const gas = simulate({ files: script ? [{ source: script }] : [] });
  const [, property, value] = text.match(/Script property: `(.*?)`, with the value `(.*?)`/) ?? [];
  if (property) gas.properties[property] = value.replace('YOUR_KEY', vendors.KEY);
  gas.serve((script ?? formula).match(/https:\/\/[^/]+/)[0], server);
  const sheet = script && gas.sheet(script.match(/getSheetByName\('(\w+)'\)/)[1], rows);
  function table() {
    if (!script) return runFormula(gas, formula);
    gas.run(script.match(/^function (\w+)/)[1]);
    return sheet.values();
  }
  return { gas, sheet, table };
}

const TESTS = {
  Stripe(recipe) {
    const charge = (n) => ({
      id: `ch_${n}`,
      object: 'charge',
      status: n % 7 ? 'succeeded' : 'failed',
      amount: 1099 + n,
      amount_refunded: 0,
      billing_details: { email: n % 2 ? `${n}@example.test` : null },
      created: Date.parse(MOMENT) / 1000,
      currency: 'usd',
    });
    const row = (n) => [
      `ch_${n}`,
      new Date(MOMENT),
      charge(n).status,
      1099 + n,
      0,
      'usd',
      n % 2 ? `${n}@example.test` : '',
    ];
    const charges = range(230).map(charge);
    const { gas, sheet, table } = recipe(vendors.stripe(charges));
    expect(table()).toEqual([
      ['id', 'Date', 'Status', 'Cents', 'Refunded', 'Currency', 'Email'],
      ...range(230).map(row),
    ]);

    sheet.type(3, 8, 'Call back');
    charges.unshift(charge(999));
    gas.advance(HOUR);
    const later = table();
    expect(later).toContainEqual([...row(1), 'Call back']);
    expect(later).toContainEqual([...row(999), '']);
    expect(later).toHaveLength(232);
  },

  Shopify(recipe) {
    const products = range(600).map((n) => ({
      id: `gid://shopify/Product/${n}`,
      title: `Hat ${n}`,
      totalInventory: n,
      updatedAt: MOMENT,
    }));
    const rows = products.map(({ id, title, totalInventory }) => [id, title, totalInventory, new Date(MOMENT)]);
    const { gas, sheet, table } = recipe(vendors.shopify(products));
    expect(table()).toEqual([['id', 'Title', 'Stock', 'Updated'], ...rows]);

    gas.advance(25 * HOUR);
    expect(table().slice(1)).toEqual(rows);

    gas.serve(/graphql/, { json: { data: null, errors: [{ message: 'Access denied for products field.' }] } });
    gas.advance(HOUR);
    expect(table).toThrow('Access denied');
    expect(sheet.values().slice(1)).toEqual(rows);
  },

  HubSpot(recipe) {
    const contacts = range(200).map((n) => ({
      id: String(500 + n),
      email: `${n}@example.test`,
      lastname: `Name ${n}`,
      phone: `+3312345${n}`,
    }));
    expect(recipe(vendors.hubspot(contacts)).table()).toEqual([
      ['id', 'Email', 'Name', 'Phone'],
      ...contacts.map(Object.values),
    ]);
  },

  Notion(recipe) {
    const kindOf = (n) => (n % 4 < 2 ? 'status' : 'select');
    const pages = range(150).map((n) => ({
      object: 'page',
      id: `2f26ee68-${n}`,
      properties: {
        'Task name': { type: 'title', title: n ? [{ plain_text: 'Task ' }, { plain_text: String(n) }] : [] },
        Status: { type: kindOf(n), [kindOf(n)]: n ? { id: 'a', name: 'Done' } : null },
        Due: { type: 'date', date: n ? { start: '2026-02-03', end: null } : null },
      },
    }));
    const row = (n) => [`2f26ee68-${n}`, ...(n ? [`Task ${n}`, 'Done', day('2026-02-03')] : ['', '', ''])];
    expect(recipe(vendors.notion(pages)).table()).toEqual([['id', 'Task', 'Status', 'Due'], ...range(150).map(row)]);
  },

  GitHub(recipe) {
    const issues = range(250).map((n) => ({
      number: 250 - n,
      title: `Issue ${250 - n}`,
      state: n % 3 ? 'open' : 'closed',
      updated_at: new Date(Date.parse(MOMENT) - n * 86_400_000).toISOString().replace('.000', ''),
      pull_request: n % 5 ? undefined : {},
    }));
    const expected = () => [
      ['Number', 'Title', 'State', 'Updated'],
      ...issues
        .filter((issue) => !issue.pull_request)
        .map(({ number, title, state, updated_at }) => [number, title, state, new Date(updated_at)]),
    ];
    const { gas, table } = recipe(vendors.github(issues));
    expect(table()).toEqual(expected());

    gas.advance(HOUR);
    Object.assign(issues[202], { state: 'closed', updated_at: '2026-01-05T09:30:00Z' });
    const requestsBefore = gas.requests.length;
    expect(table()).toEqual(expected());
    expect(gas.requests.length - requestsBefore).toBe(1);
  },

  RSS(recipe) {
    const item = (n) => ({
      pubDate: new Date(MOMENT).toUTCString(),
      title: `Q&A ${n}`,
      link: `https://news.example.com/${n}`,
    });
    const row = (n) => [new Date(MOMENT), `Q&A ${n}`, `https://news.example.com/${n}`];
    const items = [item(1)];
    const { gas, table } = recipe(vendors.rss(items));
    table();
    items.unshift(item(2));
    gas.advance(HOUR);
    table();
    items.splice(0, 2, item(3), item(2));
    gas.advance(HOUR);
    expect(table()).toEqual([['Date', 'Title', 'Link'], ...[1, 2, 3].map(row)]);

    const [heading, ...rows] = runFormula(gas, RECIPES.RSS.match(/`(=.*?)`/)[1]);
    expect(rows.map((cells) => cells[heading.indexOf('title')])).toEqual(['Q&A 3', 'Q&A 2']);

    const entry = `<entry><title type="html">Q&amp;A 1</title><link rel="replies" href="https://atom.test/comments"/><link href="${item(1).link}"/><updated>${MOMENT}</updated></entry>`;
    gas.serve('https://atom.test', {
      body: `<feed>${entry}</feed>`,
      headers: { 'Content-Type': 'application/atom+xml' },
    });
    const [, columns] = RECIPES.RSS.match(/the columns are `(.*?)`/);
    expect(gas.cell('FETCHTABLE', 'https://atom.test', '', columns)[1]).toEqual(row(1));
  },

  OpenAI(recipe) {
    const model = vendors.openai((review) => (/good|10/.test(review) ? 'positive' : 'negative'));
    const { gas, sheet, table } = recipe(model, [['Review'], ['Very good'], [''], ['Broken'], [10]]);
    const moods = () => table().map(([, mood]) => mood);
    expect(moods()).toEqual(['Mood', 'positive', '', 'negative', 'positive']);

    sheet.type(4, 1, 'Mended, and good');
    expect(moods()).toEqual(['Mood', 'positive', '', 'positive', 'positive']);
    expect(gas.requests).toHaveLength(4);
  },

  Airtable(recipe) {
    // Airtable leaves an empty field out.
    const records = range(250).map((n) => ({
      id: `rec${n}`,
      createdTime: MOMENT,
      fields: { Customer: `Shop ${n}`, Total: n, 'Ship by': n < 120 ? undefined : '2026-02-03' },
    }));
    expect(recipe(vendors.airtable(records)).table()).toEqual([
      ['Customer', 'Total', 'Ship by'],
      ...range(250).map((n) => [`Shop ${n}`, n, n < 120 ? '' : day('2026-02-03')]),
    ]);
  },

  CoinGecko(recipe) {
    const prices = { bitcoin: { usd: 67187.34, eur: 61800.5 }, ethereum: { usd: 3512, eur: 3230.1 } };
    const { gas, table } = recipe(vendors.coingecko(prices));
    expect(table()).toEqual([
      ['Coin', 'USD', 'EUR'],
      ['bitcoin', 67187.34, 61800.5],
      ['ethereum', 3512, 3230.1],
    ]);
    expect(gas.requests).toHaveLength(1);
  },

  'Open-Meteo'(recipe) {
    const daily = { time: ['2026-01-05', '2026-01-06'], temperature_2m_max: [3.5, -1], precipitation_sum: [0, 2.2] };
    expect(recipe(vendors.openMeteo(daily)).table()).toEqual([
      ['Day', 'High', 'Rain'],
      [day('2026-01-05'), 3.5, 0],
      [day('2026-01-06'), -1, 2.2],
    ]);
  },
};

// The other recipes have test files of their own.
test.each(Object.keys(TESTS))('the %s recipe gives its table', (heading) => {
  TESTS[heading]((server, rows) => follow(heading, server, rows));
});
