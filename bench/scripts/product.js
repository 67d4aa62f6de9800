function singles(urls) {
  return urls.map((url) => fetchWithRetry(url).getContentText());
}

function cell(url) {
  return fetchWithRetry(url, { cache: 300, deadlineSeconds: 25 }).json().path;
}

function formula(url) {
  return FETCHJSON(url, 'path');
}

function batch(urls) {
  return fetchAllWithRetry(urls).map((result) => (result.ok ? result.response.json().path : null));
}

function sync(url) {
  const sheet = SpreadsheetApp.getActive().getSheetByName('Data');
  return syncToSheet({ sheet, url, paging: { cursor: 'next', param: 'after' }, items: 'data' }).state;
}
