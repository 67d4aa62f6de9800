// Keys live in queries, in paths (webhooks) and before the host, and the platform's exceptions hold the whole URL.

const URL_IN_TEXT = /(https?:\/\/)(?:[^\s/?#"]*@)?([^\s/?#"]+)([^\s?#"]*)([^\s"]*)/gi;
const QUERY_VALUE = /([?&][\w.%[\]-]+=)[^\s&"]+/g;
const SHORTEST_KEY = 8;

/** Cuts each URL down to its origin. Only the demo server's paths are known to be harmless, and they stay. */
export function redactUrls(text, demoUrl) {
  const shorten = (_url, scheme, host, path, query) => {
    const origin = scheme + host;
    return `${origin}${origin === demoUrl || path.length <= 1 ? path : '/…'}${query && '?…'}`;
  };
  // The second pass is for a URL with a space in it, whose end the first does not reach.
  return text.replace(URL_IN_TEXT, shorten).replace(QUERY_VALUE, '$1…');
}

/** A server's refusal may quote the key that it was sent, and the platform's exception quotes the refusal. */
export function redactEchoes(text, requests) {
  const sentValues = requests.flatMap(({ url, headers }) => [
    ...new URLSearchParams(url.split('?')[1]).values(),
    ...Object.values(headers).flatMap((value) => String(value).split(' ')),
  ]);
  return [...new Set(sentValues)]
    .filter((value) => value.length >= SHORTEST_KEY)
    .reduce((redacted, value) => redacted.replaceAll(value, '…'), text);
}
