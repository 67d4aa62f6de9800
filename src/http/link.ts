const LINK = /<([^>]*)>((?:"(?:\\.|[^"\\])*"|[^"<])*)/g;
const PARAMETER = /;\s*([^\s=;]+)\s*=\s*("(?:\\.|[^"\\])*"|[^;,]*)/g;

/** The target of a `Link` header's `next` relation (RFC 8288). `null` means that the header cannot be read. */
export function nextLink(header: string): string | null | undefined {
  const links = [...header.matchAll(LINK)];
  if (links.length === 0) return header.trim() === '' ? undefined : null;
  return links.find(([, , parameters = '']) => {
    const relations = [...parameters.matchAll(PARAMETER)].find(([, name]) => name?.toLowerCase() === 'rel')?.[2];
    return /(^|["'\s])next($|["'\s])/i.test(relations ?? '');
  })?.[1];
}
