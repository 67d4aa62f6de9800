// Reports whether Apps Script behaves as FetchWithRetry assumes. Paste it into a spreadsheet's script, run
// checkPlatform and read the log. It works in scratch sheets, cache entries and properties, and removes them.
// The echo service gets fixed test values only. Any httpbin-compatible one will do.

const CHECK_PLATFORM_ECHO_URL = 'https://httpbin.org';

function checkPlatform() {
  const stopAt = Date.now() + 240 * 1000;
  // The network goes last, and each line is logged at once, so that a request that hangs costs the least.
  const groups = [
    platformRuntimeChecks_(),
    platformUtilityChecks_(),
    platformCacheChecks_(),
    platformPropertyChecks_(),
    platformSheetChecks_(),
    platformHttpChecks_(),
  ];
  const results = [];
  for (const { area, control, checks } of groups) {
    const obstacle = Date.now() < stopAt ? platformErrorOf_(control) : undefined;
    for (const check of checks) {
      const reason = Date.now() < stopAt ? obstacle : 'No time was left.';
      const outcome = reason ? { verdict: 'could not be checked', reason } : runPlatformCheck_(check, control);
      const result = { area, fact: check.fact, ...outcome };
      const details = [
        result.reason && `Reason: ${result.reason}`,
        result.seen && `Seen: ${result.seen}`,
        result.meaning && `Meaning: ${result.meaning}`,
      ];
      const text = [`[${result.verdict}] ${area}: ${result.fact}`, ...details.filter(Boolean)].join('\n    ');
      console[result.verdict === 'holds' ? 'log' : 'warn'](text);
      results.push(result);
    }
  }
  const count = (verdict) => `${verdict}: ${results.filter((result) => result.verdict === verdict).length}`;
  console.log(
    `Of ${results.length} facts, ${['holds', 'differs', 'could not be checked'].map(count).join(', ')}.\n` +
      'Out of reach of one run: quota and permission messages, what other executions see, and what a kill loses.',
  );
  return results;
}

/**
 * A fact holds if `observe` returns `expected`. An exception counts against it only if it comes twice while the
 * group's `control`, the plainest use of the same service, works.
 */
function runPlatformCheck_({ observe, expected, meaning }, control, isRepeat = false) {
  const show = (value) => String(JSON.stringify(value)).slice(0, 300);
  try {
    const seen = observe();
    if (JSON.stringify(seen) === JSON.stringify(expected)) return { verdict: 'holds' };
    return { verdict: 'differs', seen: `${show(seen)}, not ${show(expected)}`, meaning };
  } catch (error) {
    const reason = error.isInconclusive ? error.message : platformErrorOf_(control);
    if (reason) return { verdict: 'could not be checked', reason };
    if (!isRepeat) return runPlatformCheck_({ observe, expected, meaning }, control, true);
    return { verdict: 'differs', seen: `the exception ${show(error.message)}`, meaning };
  }
}

/** The message of what `action` throws, if it does. */
function platformErrorOf_(action) {
  try {
    action();
    return undefined;
  } catch (error) {
    return String(error.message || error);
  }
}

function platformInconclusive_(reason) {
  return Object.assign(new Error(reason), { isInconclusive: true });
}

/** Removes what a check made, even if it throws. A failure to remove it is logged and changes no verdict. */
function withPlatformCleanup_(work, leftover, remove) {
  try {
    return work();
  } finally {
    const problem = platformErrorOf_(remove);
    if (problem) console.warn(`Could not remove ${leftover}: ${problem}`);
  }
}

function platformRuntimeChecks_() {
  const meaning = 'FetchWithRetry.js fails to load or throws. Set "runtimeVersion": "V8" in appsscript.json.';
  // From text, so that this file still loads where a pattern is refused.
  const pattern = (source, flags) => new RegExp(source, flags);
  const checks = [
    {
      fact: 'flat, flatMap, Object.fromEntries and padStart work',
      observe: () => [[[1], 2].flat(), [1].flatMap((n) => [n, n]), Object.fromEntries([['a', 1]]), '7'.padStart(2)],
      expected: [[1, 2], [1, 1], { a: 1 }, ' 7'],
      meaning,
    },
    {
      fact: 'matchAll works',
      observe: () => Array.from('a1b2'.matchAll(/\d/g), ([digit]) => digit),
      expected: ['1', '2'],
      meaning,
    },
    {
      fact: 'globalThis is the global scope',
      observe: () => typeof globalThis.checkPlatform,
      expected: 'function',
      meaning,
    },
    {
      fact: 'regular expressions take the flags s, u and y, and \\p{...}',
      observe: () => [
        pattern('^.$', 's').test('\n'),
        pattern('^.$', 'u').test('🙂'),
        pattern('b', 'y').test('ab'),
        pattern('\\p{Cc}', 'u').test('\t'),
      ],
      expected: [true, true, false, true],
      meaning,
    },
  ];
  return { area: 'Runtime', control: () => Date.now(), checks };
}

function platformUtilityChecks_() {
  const everyByte = Array.from({ length: 256 }, (_, index) => index - 128);
  const throughStorage = (bytes) => {
    const zipped = Utilities.gzip(Utilities.newBlob(bytes).setContentType('application/octet-stream'));
    const stored = Utilities.base64Decode(Utilities.base64Encode(zipped.getBytes()));
    return Utilities.ungzip(Utilities.newBlob(stored).setContentType('application/x-gzip')).getBytes();
  };
  const checks = [
    {
      fact: 'every byte survives gzip and base64',
      observe: () => throughStorage(everyByte),
      expected: everyByte,
      meaning: 'Cached copies are lost or come back changed. Do not use the cache option or FETCHJSON.',
    },
    {
      fact: 'an empty body survives gzip and base64',
      observe: () => throughStorage([]),
      expected: [],
      meaning: 'Empty responses are not served from the cache.',
    },
    {
      fact: 'SHA-256 reads text as UTF-8',
      observe: () =>
        Utilities.base64EncodeWebSafe(
          Utilities.computeDigest(Utilities.DigestAlgorithm.SHA_256, 'é€🙂', Utilities.Charset.UTF_8),
        ),
      expected: 'dfhBsORzLp7hW0AbuUafKj4ZJEV-Q8ZecmLQvhYWgnA=',
      meaning: 'Requests that differ only in non-ASCII characters may share a cached copy.',
    },
    {
      fact: 'blobs encode text as UTF-8 and decode the charset named',
      observe: () => [
        Utilities.newBlob('é').getBytes(),
        Utilities.newBlob([-61, -87]).getDataAsString('UTF-8'),
        Utilities.newBlob([-23, -128]).getDataAsString('ISO-8859-1'),
      ],
      expected: [[-61, -87], 'é', 'é\u0080'],
      meaning: 'Non-ASCII text from the cache is garbled.',
    },
    {
      fact: 'sleep waits about as long as asked, and the clock shows it',
      observe: () => {
        const start = Date.now();
        Utilities.sleep(1000);
        const elapsed = Date.now() - start;
        return elapsed >= 950 && elapsed < 2000 ? 'about 1000 ms' : `${elapsed} ms`;
      },
      expected: 'about 1000 ms',
      meaning: 'Waits may overrun the deadline. Lower deadlineSeconds.',
    },
  ];
  return { area: 'Utilities', control: () => Utilities.getUuid(), checks };
}

function platformCacheChecks_() {
  // Few entries are written, since past 1,000 the cache drops others.
  const withKeys = (count, work) => {
    const cache = CacheService.getScriptCache();
    const prefix = `check-platform:${Utilities.getUuid()}`;
    const keys = Array.from({ length: count }, (_, index) => `${prefix}:${index}`);
    const remove = () => cache.removeAll(keys);
    return withPlatformCleanup_(() => work(cache, keys), 'scratch cache entries, which expire by themselves', remove);
  };
  const countKept = (count, length, seconds) =>
    withKeys(count, (cache, keys) => {
      const entries = {};
      for (const key of keys) entries[key] = `${key}\n`.padEnd(length, 'x');
      cache.putAll(entries, seconds);
      // How soon a write shows is a check of its own.
      Utilities.sleep(1000);
      const found = cache.getAll(keys);
      return `${keys.filter((key) => found[key] === entries[key]).length} kept`;
    });
  const checks = [
    {
      fact: 'a value of 100,000 characters is kept',
      observe: () => countKept(1, 100000, 60),
      expected: '1 kept',
      meaning: 'Large responses are not cached, so each call fetches them again.',
    },
    {
      fact: 'one putAll takes a million characters',
      observe: () => countKept(10, 100000, 60),
      expected: '10 kept',
      meaning: 'Very large responses and batches are not cached.',
    },
    {
      fact: 'a lifetime of 6 hours is accepted',
      observe: () => countKept(1, 100, 21600),
      expected: '1 kept',
      meaning: 'Copies that are to be kept long are not cached at all.',
    },
    {
      fact: 'getAll takes 500 keys and gives only those found',
      observe: () =>
        withKeys(1, (cache, [key]) => {
          cache.putAll({ [key]: 'found' }, 60);
          Utilities.sleep(1000);
          const absent = Array.from({ length: 499 }, (_, index) => `${key}:absent:${index}`);
          return Object.values(cache.getAll([...absent, key]));
        }),
      expected: ['found'],
      meaning: 'Large cached batches miss the cache.',
    },
    {
      fact: 'a write is readable within 100 ms, and the last one wins',
      observe: () =>
        withKeys(1, (cache, [key]) =>
          ['first', 'second', 'third'].map((value) => {
            cache.putAll({ [key]: value }, 60);
            Utilities.sleep(100);
            return cache.getAll([key])[key];
          }),
        ),
      expected: ['first', 'second', 'third'],
      meaning: 'Cells that recalculate together may each fetch the same URL.',
    },
  ];
  const control = () => withKeys(1, (cache, [key]) => cache.put(key, 'x', 60));
  return { area: 'Cache', control, checks };
}

function platformPropertyChecks_() {
  const readBack = (waitMs) => {
    const properties = PropertiesService.getScriptProperties();
    const key = `check-platform:${Utilities.getUuid()}`;
    const work = () => {
      properties.setProperty(key, 'written');
      if (waitMs > 0) Utilities.sleep(waitMs);
      return properties.getProperty(key);
    };
    return withPlatformCleanup_(work, `the script property "${key}"`, () => properties.deleteProperty(key));
  };
  const checks = [
    {
      fact: 'a write is readable within a second',
      observe: () => readBack(1000),
      expected: 'written',
      meaning: "syncToSheet does not see its own claim on the sheet, and reports 'busy'.",
    },
  ];
  return { area: 'Properties', control: () => readBack(0), checks };
}

function platformSheetChecks_() {
  const withSheet = (work) => {
    const spreadsheet = SpreadsheetApp.getActive();
    if (!spreadsheet) throw platformInconclusive_('The script belongs to no spreadsheet.');
    const name = `_check_platform_${Utilities.getUuid()}`;
    const remove = () => {
      const sheet = spreadsheet.getSheetByName(name);
      if (sheet) spreadsheet.deleteSheet(sheet);
      SpreadsheetApp.flush();
    };
    return withPlatformCleanup_(() => work(spreadsheet.insertSheet(name)), `the sheet "${name}"`, remove);
  };
  // As syncToSheet writes: an apostrophe before text, and a read in place of a flush.
  const readBack = (sheet, cells, row = 1) => {
    const range = sheet.getRange(row, 1, 1, cells.length);
    range.setValues([cells.map((cell) => (typeof cell === 'string' && cell !== '' ? `'${cell}` : cell))]);
    return range.getValues()[0];
  };
  const texts = ['00123', '=1+1', '+1', '-1', '@a', '2026-01-02', 'TRUE', "'quoted", ' padded ', 'a\nb', 'é€🙂'];
  const values = [0, -1.5, 9007199254740991, true, false, ''];
  const checks = [
    {
      fact: 'a leading apostrophe keeps any text as it is, and is dropped',
      observe: () => withSheet((sheet) => readBack(sheet, texts)),
      expected: texts,
      meaning: "syncToSheet changes an API's text, or lets it run as a formula. Do not use it.",
    },
    {
      fact: 'numbers, booleans and blanks read back at once, without a flush',
      observe: () => withSheet((sheet) => readBack(sheet, values)),
      expected: values,
      meaning: "syncToSheet cannot confirm its writes, or takes its own cells for someone else's and throws.",
    },
    {
      fact: 'a cell takes 49,999 characters and the apostrophe',
      observe: () => withSheet((sheet) => readBack(sheet, ['x'.repeat(49999)])[0].length),
      expected: 49999,
      meaning: 'syncToSheet fails on long values, and may fail to stage its rows.',
    },
    {
      fact: 'a hidden sheet can be found by name, narrowed, grown, written and read',
      observe: () =>
        withSheet((created) => {
          created.hideSheet();
          const sheet = created.getParent().getSheetByName(created.getName());
          sheet.deleteColumns(4, sheet.getMaxColumns() - 3);
          const rows = sheet.getMaxRows();
          sheet.insertRowsAfter(rows, 1);
          const [cell] = readBack(sheet, [7], rows + 1);
          return { cell, columns: sheet.getMaxColumns(), hidden: sheet.isSheetHidden() };
        }),
      expected: { cell: 7, columns: 3, hidden: true },
      meaning: 'syncToSheet cannot stage rows, or its staging sheet shows.',
    },
  ];
  return { area: 'Sheets', control: () => withSheet((sheet) => sheet.getRange(1, 1).setValue(1)), checks };
}

function platformHttpChecks_() {
  const base = CHECK_PLATFORM_ECHO_URL.replace(/\/+$/, '');
  // No host has a name under .invalid.
  const nowhere = 'https://check-platform.invalid/path?n=1';
  const usual = { muteHttpExceptions: true, timeoutSeconds: 20 };
  const request = (path, params) => ({ url: base + path, ...usual, ...params });
  const sendOne = ({ url, ...params }) => UrlFetchApp.fetch(url, params);
  // A busy or partial echo service says nothing about the platform.
  const answered = (response, wanted) => {
    const status = response.getResponseCode();
    if (status >= 400 && status !== wanted) throw platformInconclusive_(`The echo service answered ${status}.`);
    return response;
  };
  const send = (path, params, wanted) => answered(sendOne(request(path, params)), wanted);
  const echoOf = (response) => {
    const text = answered(response).getContentText('UTF-8');
    if (!/^\s*\{[\s\S]*"headers"/.test(text)) throw platformInconclusive_('The echo service is not like httpbin.');
    return JSON.parse(text);
  };
  // Some echo services give each value as a list.
  const valuesOf = (fields, name) =>
    Object.keys(fields || {})
      .filter((key) => key.toLowerCase() === name)
      .reduce((values, key) => values.concat(fields[key]), [])
      .join(', ');
  const control = () => echoOf(send('/get'));
  // An outage or a spent quota must not pass for the exception that a check provokes.
  const provoked = (message) => {
    control();
    return message;
  };
  const cutOff = (deliver) => {
    const start = Date.now();
    let responses;
    const exception = platformErrorOf_(() => {
      responses = deliver(request('/delay/9', { timeoutSeconds: 2 }));
    });
    const seconds = (Date.now() - start) / 1000;
    if (provoked(exception) && seconds < 1.5) throw new Error(exception);
    if (exception) return seconds < 5 ? 'cut off after about 2 s' : `cut off after ${seconds} s`;
    for (const response of responses) answered(response);
    if (seconds < 4) throw platformInconclusive_('The echo service did not delay its answer.');
    return `answered after ${seconds} s`;
  };
  // The words by which FetchWithRetry knows a request that can never be sent.
  const invalid =
    /Invalid argument|Login information disallowed|Attribute provided with|Limit Exceeded|Límite excedido|Limite dépassée|超過上限|URLFetch (?:URL|POST|Header)/;
  const checks = [
    {
      fact: 'muteHttpExceptions gives a failing status as a response',
      observe: () => send('/status/418', {}, 418).getResponseCode(),
      expected: 418,
      meaning: 'Failing statuses are taken for network errors, and hints such as Retry-After are lost.',
    },
    {
      fact: 'escaping: false sends an encoded URL unchanged',
      observe: () => valuesOf(echoOf(send('/get?v=a%2Fb%2520%26%C3%A9', { escaping: false })).args, 'v'),
      expected: 'a/b%20&é',
      meaning: 'Query values and cursors with special characters reach the API changed.',
    },
    {
      fact: 'contentType, headers and a UTF-8 body arrive as given',
      observe: () => {
        const params = { method: 'post', contentType: 'application/json', headers: { 'X-Probe': 'sent' } };
        const { headers, data } = echoOf(send('/post', { ...params, payload: '{"text":"é€🙂"}' }));
        return [valuesOf(headers, 'content-type').split(';')[0], valuesOf(headers, 'x-probe'), data];
      },
      expected: ['application/json', 'sent', '{"text":"é€🙂"}'],
      meaning: 'APIs may refuse or misread what the json option sends.',
    },
    {
      fact: 'followRedirects: false gives the redirect and its Location',
      observe: () => {
        const response = send('/redirect-to?url=/get&status_code=302', { followRedirects: false });
        return [response.getResponseCode(), valuesOf(response.getAllHeaders(), 'location').endsWith('/get')];
      },
      expected: [302, true],
      meaning: 'Keys may follow a redirect to another host, and a retry may repeat a write.',
    },
    {
      fact: 'getAllHeaders gives Retry-After, Date and each value of a repeated header',
      observe: () => {
        const headers = send('/response-headers?Retry-After=7&X-Probe=a&X-Probe=b').getAllHeaders();
        const hasDate = !Number.isNaN(Date.parse(valuesOf(headers, 'date')));
        return [valuesOf(headers, 'retry-after'), hasDate, valuesOf(headers, 'x-probe').replace(/ /g, '')];
      },
      expected: ['7', true, 'a,b'],
      meaning: "A server's waits or Link headers are missed: retries come early, and listings may end too soon.",
    },
    {
      fact: 'a conditional request gives its 304',
      observe: () => send('/etag/probe', { headers: { 'If-None-Match': '"probe"' } }).getResponseCode(),
      expected: 304,
      meaning: 'Expired copies are not revalidated.',
    },
    {
      fact: 'getContentText obeys the charset named',
      observe: () => {
        const response = send('/base64/Y2Fmw6lz');
        return [response.getContentText('UTF-8'), response.getContentText('ISO-8859-1')];
      },
      expected: ['cafés', 'cafÃ©s'],
      meaning: 'Non-ASCII text in responses is garbled.',
    },
    {
      fact: 'an empty response reads as no text and no bytes',
      observe: () => {
        const response = send('/status/204');
        return [response.getResponseCode(), response.getContentText('UTF-8'), response.getBlob().getBytes()];
      },
      expected: [204, '', []],
      meaning: 'Reading or caching an empty response may throw.',
    },
    {
      fact: 'fetchAll answers in request order',
      observe: () =>
        UrlFetchApp.fetchAll(['/delay/2?n=1', '/delay/1?n=2', '/get?n=3'].map((path) => request(path))).map(
          (response) => valuesOf(echoOf(response).args, 'n'),
        ),
      expected: ['1', '2', '3'],
      meaning: "A batch gives one request another's response. Pass concurrency: 1, and give FETCHJSON single URLs.",
    },
    {
      fact: 'fetchAll throws as a whole when one host cannot be reached',
      observe: () =>
        provoked(platformErrorOf_(() => UrlFetchApp.fetchAll([request('/get'), { url: nowhere, ...usual }])))
          ? 'an exception'
          : 'no exception',
      expected: 'an exception',
      meaning: 'A batch may take a network failure for a response. Pass concurrency: 1.',
    },
    {
      fact: 'the exception for an unreachable host names the URL, and does not read as an invalid request',
      observe: () => {
        const message = provoked(platformErrorOf_(() => sendOne({ url: nowhere, ...usual }))) || 'no exception';
        return message.split(/\s+/).includes(nowhere) && !invalid.test(message) ? 'such a message' : message;
      },
      expected: 'such a message',
      meaning: 'A batch needs extra requests to find the one that failed, or network errors are not retried.',
    },
    {
      fact: 'the exception for an invalid request has known words',
      observe: () => {
        const message = provoked(platformErrorOf_(() => sendOne(request('/get', { method: 'no-such-method' }))));
        return invalid.test(message) ? 'known words' : message || 'no exception';
      },
      expected: 'known words',
      meaning: "An invalid request is retried in vain and reported as 'network'. Likely in other languages.",
    },
    {
      fact: 'timeoutSeconds cuts fetch off',
      observe: () => cutOff((slow) => [sendOne(slow)]),
      expected: 'cut off after about 2 s',
      meaning: 'A request that hangs can outlast the deadline, and get the execution killed.',
    },
    {
      fact: 'timeoutSeconds cuts fetchAll off',
      observe: () => cutOff((slow) => UrlFetchApp.fetchAll([slow, slow])),
      expected: 'cut off after about 2 s',
      meaning: 'One request that hangs can hold a batch past the deadline, and get the execution killed.',
    },
  ];
  return { area: 'UrlFetchApp', control, checks };
}
