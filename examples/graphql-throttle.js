// Calls a GraphQL API that reports throttling and errors under status 200, in the form that Shopify's does.
// Set GRAPHQL_URL and the script property GRAPHQL_API_KEY, then try listProducts.

const GRAPHQL_URL = 'https://shop.example.com/graphql';

function listProducts() {
  const query = `query ($after: String) {
    products(first: 100, after: $after) { nodes { id title } pageInfo { hasNextPage endCursor } }
  }`;
  const pages = createGraphqlClient_().pages(GRAPHQL_URL, {
    json: { query, variables: {} },
    // A query only reads, so it may go again after a 5xx. Leave this out for a mutation.
    idempotent: true,
    items: 'data.products.nodes',
    // The last page has an endCursor too, so hasNextPage decides.
    paging: ({ response }) => {
      const { hasNextPage, endCursor } = response.json().data.products.pageInfo;
      return hasNextPage && { json: { query, variables: { after: endCursor } } };
    },
  });
  return Array.from(pages).flatMap(({ items }) => items);
}

function createGraphqlClient_() {
  const key = PropertiesService.getScriptProperties().getProperty('GRAPHQL_API_KEY');
  if (!key) throw new Error('Set the script property GRAPHQL_API_KEY.');
  return createFetchClient({
    baseUrl: GRAPHQL_URL,
    headers: { Authorization: `Bearer ${key}` },
    expect: 'json',
    check: checkGraphqlResponse_,
  });
}

/** Sees every response, a gateway's HTML 502 too. An error thrown here is final, so it assumes no shape. */
function checkGraphqlResponse_(response) {
  if (response.getResponseCode() !== 200) return undefined;
  let body;
  try {
    body = response.json();
  } catch {
    // Left to `expect`.
    return undefined;
  }
  const { data, errors, extensions } = Object(body);
  const codes = [].concat(errors || []).map((error) => Object(Object(error).extensions).code);
  if (codes.length === 0) return undefined;
  // Where there is data, part of a mutation may have run.
  if (data || !codes.includes('THROTTLED')) return 'fail';
  const { requestedQueryCost, throttleStatus } = Object(Object(extensions).cost);
  const { currentlyAvailable, restoreRate } = Object(throttleStatus);
  const retryAfterSeconds = (requestedQueryCost - currentlyAvailable) / restoreRate;
  return Number.isFinite(retryAfterSeconds) && retryAfterSeconds > 0 ? { retryAfterSeconds } : 'retry';
}
