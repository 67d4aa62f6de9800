// Asks a model about each prompt in the sheet "Prompts" (a header row; A prompt, B answer, C problem) and writes
// values. Set MODEL_ROWS (a chat-completions API) and the script property MODEL_API_KEY, then run answerPrompts, again
// or from a trigger, until all rows are done. Clear B and C to ask again.

const MODEL_ROWS = {
  url: 'https://models.example.com/v1/chat/completions',
  model: 'your-model',
  sheetName: 'Prompts',
  retryNote: 'Will be tried again.',
};

function answerPrompts() {
  // Leaves the last row's call time to finish within the six minutes.
  const stopAt = Date.now() + 240 * 1000;
  const key = PropertiesService.getScriptProperties().getProperty('MODEL_API_KEY');
  if (!key) throw new Error('Set the script property MODEL_API_KEY.');
  const sheet = SpreadsheetApp.getActive().getSheetByName(MODEL_ROWS.sheetName);
  if (!sheet) throw new Error(`Add a sheet named "${MODEL_ROWS.sheetName}".`);
  // Two runs at once would pay twice for each row.
  const lock = LockService.getDocumentLock();
  if (!lock.tryLock(0)) return;
  try {
    let outages = 0;
    for (const { row, cells } of openPromptRows_(sheet)) {
      if (Date.now() >= stopAt) return;
      // Someone may sort or edit the sheet meanwhile. A row that changed waits for the next run.
      const isUnchanged = () => JSON.stringify(sheet.getRange(row, 1, 1, 3).getValues()[0]) === JSON.stringify(cells);
      if (!isUnchanged()) continue;
      const { answer = '', problem = '', outage } = askModel_(String(cells[0]), key);
      // The apostrophe keeps "=...", "007" and "1/2" as text. A cell holds 50,000 characters.
      const texts = [answer, problem].map((text) => text && `'${text.slice(0, 49999)}`);
      if (isUnchanged()) sheet.getRange(row, 2, 1, 2).setValues([texts]);
      // The sheet is the checkpoint: once flushed, a kill cannot lose the answer.
      SpreadsheetApp.flush();
      outages = outage ? outages + 1 : 0;
      if (outages === 3) throw outage;
    }
  } finally {
    lock.releaseLock();
  }
}

/** Untried rows come first, so that a prompt which always fails cannot hold them up. */
function openPromptRows_(sheet) {
  const rows = sheet
    .getRange(1, 1, Math.max(sheet.getLastRow(), 1), 3)
    .getValues()
    .map((cells, index) => ({ row: index + 1, cells }))
    .filter(({ row, cells: [prompt, answer] }) => row > 1 && String(prompt).trim() !== '' && answer === '');
  return [
    ...rows.filter(({ cells }) => cells[2] === ''),
    ...rows.filter(({ cells }) => String(cells[2]).startsWith(MODEL_ROWS.retryNote)),
  ];
}

/** Gives the row's answer or problem, and throws what every row would meet: a bad key, spent credit, a long limit. */
function askModel_(prompt, key) {
  try {
    const { choices } = fetchWithRetry(MODEL_ROWS.url, {
      headers: { Authorization: `Bearer ${key}` },
      json: { model: MODEL_ROWS.model, messages: [{ role: 'user', content: prompt }] },
      // Asking twice changes nothing but the bill.
      idempotent: true,
      expect: 'json',
    }).json();
    const { message, finish_reason: ending } = (choices || [])[0] || {};
    if (!message || typeof message.content !== 'string' || message.content === '') {
      return { problem: 'The model gave no text.' };
    }
    const isCut = ending === 'length' || message.content.length > 49999;
    return { answer: message.content, problem: isCut ? 'The answer is cut short.' : '' };
  } catch (error) {
    if ([400, 413, 422].includes(error.status) && error.kind === 'http') return { problem: error.message };
    if (!error.retryable || !['http', 'network'].includes(error.kind)) throw error;
    return { problem: `${MODEL_ROWS.retryNote} ${error.message}`, outage: error };
  }
}
