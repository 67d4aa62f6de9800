import { parse } from 'acorn';

// Most of these stand where the compiler has spelled out `?.` and `??`.
const NEEDS_NO_SPACE = /^(\?|:|==|!=|=>|&&|\|\|)$/;

function tightGap(before, gap, after) {
  if (!gap.includes('\n')) {
    const isPadding = before === '{' || after === '}' || NEEDS_NO_SPACE.test(before) || NEEDS_NO_SPACE.test(after);
    return gap === '' || isPadding ? '' : ' ';
  }
  // A list goes on one line, like any other part of a statement.
  if (before === ',') return ' ';
  if (before === '(' || before === '[' || after === ')' || after === ']') return '';
  return `\n${'\t'.repeat(gap.match(/ *$/)[0].length / 2)}`;
}

/**
 * Drops comments and padding, and indents with tabs, to keep the file small. Every name and token stays as it is, and
 * each statement keeps its own line, so that stack traces can be read.
 */
export function tighten(code) {
  const tokens = [];
  parse(code, { ecmaVersion: 2019, sourceType: 'module', onToken: tokens });
  const textOf = ({ start, end }) => code.slice(start, end);
  return tokens
    .map((token, index) => {
      const before = tokens[index - 1];
      return (
        (before ? tightGap(textOf(before), code.slice(before.end, token.start), textOf(token)) : '') + textOf(token)
      );
    })
    .join('');
}
