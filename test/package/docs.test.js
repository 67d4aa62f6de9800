const { existsSync, readdirSync, readFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { scripts } = require('../../package.json');
const { simulate } = require('../support');

const ROOT = join(__dirname, '../..');
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const samples = [...read('README.md').matchAll(/```(\w+)\n([\s\S]*?)```/g)].map(([, language, code]) => ({
  language,
  code,
}));
const samplesIn = (language) => samples.filter((sample) => sample.language === language).map(({ code }) => code);

const USERS = [
  { id: 1, name: 'Ada' },
  { id: 2, name: 'Bo' },
];

function withApi(source) {
  const gas = simulate({ files: [{ source: `function sample() {\n${source}\n}` }] });
  gas.serve('https://api.example.com/users', 503, ({ path, query }) => {
    if (path === '/users')
      return { json: { data: query.page ? [] : USERS }, headers: { Link: query.page ? null : '<?page=2>; rel=next' } };
    const json = USERS.find(({ id }) => path === `/users/${id}`);
    return json ? { json } : 404;
  });
  return gas;
}

describe('the README', () => {
  const OUTPUTS = [['Ada'], ['Ada', 'Bo', expect.stringContaining('HTTP 404')], ['2', '0']];

  test('has no sample that goes untested', () => {
    expect(samples.map(({ language }) => language).sort()).toEqual(['js', 'js', 'js', 'js', 'sh', 'text']);
  });

  test.each(OUTPUTS.map((output, index) => [index, output]))('script %i logs %j', (index, output) => {
    const gas = withApi(samplesIn('js')[index]);
    gas.run('sample');
    expect(gas.logs.filter(({ level }) => level === 'log').map(({ text }) => text)).toEqual(output);
  });

  test('imports into a sheet', () => {
    const gas = withApi(`${samplesIn('js')[3]} importUsers();`);
    const sheet = gas.sheet('Users');
    gas.run('sample');
    expect(sheet.values()).toEqual([['id', 'name'], ...USERS.map(Object.values)]);
  });

  test.each(samplesIn('text')[0].trim().split('\n'))('%s fills cells', (formula) => {
    expect(withApi(`return ${formula.slice(1).replace(/";/g, '",')}`).cell('sample')).toEqual(USERS.map(Object.values));
  });

  // CI runs the second line, and the live tests run the script behind `npm start`.
  test('gives the commands that CI and the live tests run', () => {
    expect(samplesIn('sh')[0].replace(/ +#.*/g, '')).toBe('npm ci && npm start\nnpm ci && npm test\n');
    expect(read('.ci/run')).toMatch(/^npm ci$[\s\S]*^npm test$/m);
    expect(scripts.start).toMatch(/node scripts\/start\.mjs$/);
  });
});

test.each([
  'README.md',
  'CHANGELOG.md',
  'examples/README.md',
  ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`),
])('the links in %s lead somewhere', (page) => {
  const anchorsOf = (path) =>
    (read(path).match(/^#+ .*/gm) ?? []).map((line) =>
      line
        .toLowerCase()
        .replace(/^#+ |[^\w -]/g, '')
        .replace(/ /g, '-'),
    );
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('every error text in the troubleshooting page is in the product', () => {
  const texts = read('docs/troubleshooting.md')
    .match(/^\| `.*?` \|/gm)
    .flatMap((cell) => cell.match(/(?<=`)[^`,][^`]*(?=`)/g));
  const product = read('dist/gas/FetchWithRetry.js');
  expect(texts.length).toBeGreaterThan(20);
  expect(texts.filter((text) => !product.includes(text))).toEqual([]);
});
