// A target, a whole quoted value, or a separator. No two can match the same text, so reading takes linear time.
const TOKEN = /<[^<>]*>|"(?:\\.|[^"\\])*"?|[;,]|[^<";,]+/gs;

interface Link {
  target: string;
  /** Each as `name=value`, without quotes. */
  parameters: string[];
}

function parseLinks(header: string): Link[] {
  const links: Link[] = [];
  let parameters: string[] = [];
  for (const token of header.match(TOKEN) ?? []) {
    if (token.startsWith('<')) {
      parameters = [];
      links.push({ target: token.slice(1, -1), parameters });
    } else if (token === ',') parameters = [];
    else if (token === ';') parameters.push('');
    else if (parameters.length > 0) parameters[parameters.length - 1] += token.replace(/["']/g, '');
  }
  return links;
}

function wordsOf({ parameters }: Link, name: string): string[] {
  const split = parameters.map((parameter) => parameter.toLowerCase().match(/[^\s=]+/g) ?? []);
  return split.find(([first]) => first === name)?.slice(1) ?? [];
}

/** The target of a `Link` header's link with this relation, such as `last`. */
export function linkTo(relation: string, header: string): string | undefined {
  return parseLinks(header).find((link) => wordsOf(link, 'rel').includes(relation))?.target;
}

/**
 * The target of a `Link` header's `next` relation (RFC 8288). `false` is a link marked as leading to no results, and
 * `null` a header that cannot be read.
 */
export function nextLink(header: string): string | false | null | undefined {
  const links = parseLinks(header);
  if (links.length === 0) return header.trim() === '' ? undefined : null;
  const next = links.find((link) => wordsOf(link, 'rel').includes('next'));
  return next && !wordsOf(next, 'results').includes('false') && next.target;
}
