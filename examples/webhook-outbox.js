// Posts each message in the sheet "Outbox" (a header row; A message, B status) to a webhook, and mails you on
// giving up. Set the script property OUTBOX_WEBHOOK_URL, then run installOutbox once. A message that may have arrived
// is never sent again by itself: look at the receiver, and clear its status to send it again.

const OUTBOX = { sheetName: 'Outbox', alertedMark: ' (alert sent)' };

function installOutbox() {
  if (ScriptApp.getProjectTriggers().some((trigger) => trigger.getHandlerFunction() === 'sendOutbox')) return;
  ScriptApp.newTrigger('sendOutbox').timeBased().everyMinutes(10).create();
}

function sendOutbox() {
  const url = PropertiesService.getScriptProperties().getProperty('OUTBOX_WEBHOOK_URL');
  if (!url) throw new Error('Set the script property OUTBOX_WEBHOOK_URL.');
  const sheet = SpreadsheetApp.getActive().getSheetByName(OUTBOX.sheetName);
  if (!sheet) throw new Error(`Add a sheet named "${OUTBOX.sheetName}".`);
  // Two runs at once would both send the same row.
  const lock = LockService.getScriptLock();
  if (!lock.tryLock(0)) return;
  try {
    // Nobody else is at work, so these were left by a run that was killed.
    replaceOutboxStatus_(sheet, /^sending /, () => 'unknown: the run ended while sending. Look before you resend.');
    const refusal = sendOutboxRows_(sheet, url);
    alertOutboxOwner_(sheet);
    // Shows in Google's failure mail, so that a lasting refusal is noticed.
    if (refusal) throw refusal;
  } finally {
    lock.releaseLock();
  }
}

/** Stops at the first failure, since the next row would likely meet it too. Returns it if the row stays queued. */
function sendOutboxRows_(sheet, url) {
  // Short runs, since all triggers share 90 minutes a day.
  const stopAt = Date.now() + 20 * 1000;
  do {
    const next = readOutbox_(sheet).find(({ message, status }) => message.trim() !== '' && status === '');
    if (!next) break;
    // Saved before sending, so that a kill leaves a trace. It also finds the row again if rows move meanwhile.
    const mark = `sending ${Utilities.getUuid()}`;
    sheet.getRange(next.row, 2).setValue(mark);
    SpreadsheetApp.flush();
    const marked = readOutbox_(sheet).find(({ status }) => status === mark);
    if (!marked) continue;
    const finish = (status) => replaceOutboxStatus_(sheet, new RegExp(`^${mark}$`), () => status);
    try {
      fetchWithRetry(url, { json: { text: marked.message }, deadlineSeconds: 30 });
    } catch (error) {
      const staysQueued = error.retryable && !error.maybeApplied;
      finish(staysQueued ? '' : `${error.maybeApplied ? 'unknown' : 'failed'}: ${error.message}`);
      return staysQueued ? error : undefined;
    }
    finish('sent');
  } while (Date.now() < stopAt);
}

/** Works from the sheet rather than from onGiveUp, so that a kill or a spent mail quota only delays the alert. */
function alertOutboxOwner_(sheet) {
  const givenUp = /^(failed|unknown): /;
  const isNews = (status) => givenUp.test(status) && !status.endsWith(OUTBOX.alertedMark);
  const lines = readOutbox_(sheet)
    .filter(({ status }) => isNews(status))
    .map(({ row, status }) => `Row ${row}, ${status}`);
  if (lines.length === 0) return;
  const subject = `${sheet.getParent().getName()}: gave up on ${lines.length} in "${OUTBOX.sheetName}"`;
  MailApp.sendEmail(Session.getEffectiveUser().getEmail(), subject, lines.join('\n'));
  replaceOutboxStatus_(sheet, givenUp, (status) => (isNews(status) ? status + OUTBOX.alertedMark : status));
}

function readOutbox_(sheet) {
  return sheet
    .getRange(1, 1, Math.max(sheet.getLastRow(), 1), 2)
    .getValues()
    .map(([message, status], index) => ({ row: index + 1, message: String(message), status: String(status) }))
    .slice(1);
}

function replaceOutboxStatus_(sheet, pattern, replace) {
  for (const { row, status } of readOutbox_(sheet)) {
    const replacement = pattern.test(status) ? replace(status) : status;
    // An error quotes the server, and the apostrophe keeps that text.
    if (replacement !== status) sheet.getRange(row, 2).setValue(replacement && `'${replacement}`);
  }
  SpreadsheetApp.flush();
}
