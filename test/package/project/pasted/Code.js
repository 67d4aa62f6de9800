const api = createFetchClient({ baseUrl: 'https://api.example.com' });
console.log(api.fetch('users').getResponseCode().toFixed(), fetchWithRetry('https://api.example.com', { cache: 60 }));

// @ts-expect-error: there is no such option
fetchWithRetry('https://api.example.com', { retries: 3 });

// biome-ignore lint/correctness/noUnusedVariables: Sheets calls it
function onOpen() {
  addApiMenu();
}
