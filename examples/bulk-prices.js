// =BULKPRICE(A2) in any number of cells, all served by two cached calls that each list 250 prices.
// Set BULK_PRICES_URL and the script property PRICES_API_KEY. The API answers [{ symbol, price }, ...].

const BULK_PRICES_URL = 'https://prices.example.com/v1/markets';

/**
 * The price of a symbol: at most 5 minutes old, or an hour more while the API fails.
 *
 * @param {string} symbol A symbol such as "BTC", or a range of them.
 * @return The price, or a range of prices.
 * @customfunction
 */
function BULKPRICE(symbol) {
  let market;
  const priceOf = (cell, onMissing) => {
    const name = String(cell === undefined || cell === null ? '' : cell).trim();
    if (name === '') return '';
    market = market || loadBulkPrices_();
    const price = market.prices.get(name.toUpperCase());
    // While a page is missing, its failure is the likelier reason.
    return price === undefined ? onMissing(market.failure || `No price for ${name}.`) : price;
  };
  // Throwing for one symbol of a range would hide all the others.
  if (Array.isArray(symbol)) return symbol.map((row) => row.map((cell) => priceOf(cell, (reason) => reason)));
  return priceOf(symbol, (reason) => {
    throw new Error(reason);
  });
}

function loadBulkPrices_() {
  const key = PropertiesService.getScriptProperties().getProperty('PRICES_API_KEY');
  if (!key) throw new Error('Set the script property PRICES_API_KEY.');
  // No symbol goes into the requests, so every cell asks for the same two and one fetches for all.
  const pages = [1, 2].map((page) => ({ url: BULK_PRICES_URL, query: { page, per_page: 250 } }));
  const results = fetchAllWithRetry(pages, {
    headers: { 'X-Api-Key': key },
    cache: { ttlSeconds: 300, staleIfErrorSeconds: 3600 },
    // An error under status 200 must not be cached as prices.
    check: (response) => response.getResponseCode() === 200 && !/^\s*\[/.test(response.getContentText()) && 'fail',
    expect: 'json',
    // Sheets ends a custom function after 30 s.
    deadlineSeconds: 25,
  });
  const prices = new Map();
  for (const { symbol, price } of results.flatMap(({ ok, response }) => (ok ? response.json() : []))) {
    // Number() would turn a missing price into 0.
    const hasPrice = price !== null && price !== '' && Number.isFinite(Number(price));
    if (hasPrice) prices.set(String(symbol).toUpperCase(), Number(price));
  }
  const failed = results.find(({ ok }) => !ok);
  return { prices, failure: failed ? failed.error.message : undefined };
}
