import { peekCache } from '../../cache/cached-read.js';
import { runRequests } from '../../engine/loop.js';
import type { Failed } from '../../errors/outcome.js';
import type { Reply } from '../../http/reply.js';
import { splitUrlOptions } from '../../paging/options.js';
import type { Layer } from '../../request/layers.js';
import { prepareRequest, type Request } from '../../request/prepare.js';
import { holdsKey } from '../../request/stored-keys.js';
import type { Cell } from '../../types/table.js';
import { DEADLINE_SECONDS, type FormulaArguments, isUrl, notAUrl, readArguments } from './arguments.js';
import { explainInCell } from './explain.js';
import { expectationOf, type Selection, select } from './json-body.js';
import { cellsOfAnswer, rowsOfAnswers } from './json-cells.js';
import { hadNoKeyJustNow, keysFor, noteKey } from './key-notes.js';

type UrlOutcome = { ok: true; request: Request; reply: Reply } | Failed;

/** Fetches the URLs as one batch, with their stored keys. Cached answers that need no key cost one cache read. */
function fetchAnswers(urls: string[], options: Layer): UrlOutcome[] {
  if (urls.length === 0) return [];
  const keyless = urls.map((url) => prepareRequest(url, [], options));
  const { replies, entries: notes } = peekCache(keyless, urls.map(noteKey));
  const isAnswered = replies.map((reply) => reply !== undefined);
  const needsNoKeys = urls.every((url, index) => isAnswered[index] && hadNoKeyJustNow(url, notes));
  const layers = needsNoKeys ? [] : keysFor(urls, notes, isAnswered);

  const planned = keyless.map((request, index) => {
    const layer = layers[index] ?? {};
    const reply = holdsKey(layer) ? undefined : replies[index];
    return { request: layer.keyHint ? prepareRequest(urls[index], [layer], options) : request, reply };
  });
  const unanswered = planned.filter(({ reply }) => !reply).map(({ request }) => request);
  const outcomes = (unanswered.length > 0 ? runRequests(unanswered) : []).reverse();
  return planned.map(({ request, reply }) => (reply ? { ok: true, request, reply } : (outcomes.pop() as UrlOutcome)));
}

export function fetchJson(given: FormulaArguments): Cell | Cell[][] {
  const formula = readArguments(given, 'FETCHJSON');
  const { path, columns, cache } = formula;
  const targets = formula.urls.map(splitUrlOptions);
  const urls = targets.map(({ url }) => url);
  const charsets = targets.map(({ options }) => options.charset);
  const valid = [...new Set(urls)].filter(isUrl);
  const answers = fetchAnswers(valid, {
    cache,
    deadlineSeconds: DEADLINE_SECONDS,
    ...expectationOf(path, charsets.find(Boolean)),
  });
  const answerByUrl = new Map(valid.map((url, index) => [url, answers[index]]));

  const getters = urls.map((url, index) => (): Selection | undefined => {
    if (url === '') return undefined;
    const answer = answerByUrl.get(url);
    if (!answer) throw notAUrl(url);
    if (!answer.ok) throw new Error(explainInCell(answer, 'FETCHJSON'));
    return select(answer.reply, path, charsets[index], answer.request.secrets.hideIn);
  });
  if (getters.length !== 1) return rowsOfAnswers(getters, columns);
  const selection = getters[0]?.();
  return selection ? cellsOfAnswer(selection, formula) : '';
}
