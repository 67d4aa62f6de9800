// The Apps Script side of `npm start`. Each function runs as an execution of its own.

function itemUrl(id) {
  return `${PropertiesService.getScriptProperties().getProperty('DEMO_URL')}/items/${id}`;
}

function withUrlFetchApp() {
  try {
    for (let id = 1; id <= 10; id++) UrlFetchApp.fetch(itemUrl(id));
  } catch (error) {
    console.error(error.message);
  }
}

function withRetry() {
  const response = fetchWithRetry(itemUrl(4), { cache: 300 });
  console.log(`Got "${response.json().name}" from the ${response.source} after ${response.attempts} attempts`);
}

function fromCache() {
  const response = fetchWithRetry(itemUrl(4), { cache: 300 });
  console.log(`Got "${response.json().name}" from the ${response.source}`);
}
