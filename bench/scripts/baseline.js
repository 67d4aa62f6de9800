// The loop that people paste today: five attempts on 429 and 5xx, no jitter, one request at a time.

function pastedFetch(url) {
  for (let attempt = 1; ; attempt++) {
    const response = UrlFetchApp.fetch(url, { muteHttpExceptions: true });
    const status = response.getResponseCode();
    if (status < 400) return response.getContentText();
    if (attempt === 5 || (status !== 429 && status < 500)) throw new Error(`HTTP ${status}`);
    const hint = Object.entries(response.getHeaders()).find(([name]) => name.toLowerCase() === 'retry-after');
    Utilities.sleep(hint ? Number.parseInt(hint[1], 10) * 1000 : 500 * 2 ** (attempt - 1));
  }
}

function singles(urls) {
  return urls.map(pastedFetch);
}

function cell(url) {
  const cache = CacheService.getScriptCache();
  const cached = cache.get(url);
  if (cached !== null) return JSON.parse(cached).path;
  const text = pastedFetch(url);
  cache.put(url, text, 300);
  return JSON.parse(text).path;
}

function formula(url) {
  return cell(url);
}

function batch(urls) {
  return urls.map((url) => {
    try {
      return JSON.parse(pastedFetch(url)).path;
    } catch {
      return null;
    }
  });
}

function sync(url) {
  const rows = [];
  for (let next = 0; next !== null; ) {
    const page = JSON.parse(pastedFetch(`${url}?after=${next}`));
    rows.push(...page.data.map(Object.values));
    next = page.next;
  }
  SpreadsheetApp.getActive().getSheetByName('Data').getRange(2, 1, rows.length, rows[0].length).setValues(rows);
  return 'complete';
}
