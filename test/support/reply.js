const { Reply } = require('../../dist/cjs/http/reply.js');

const RECEIVED_AT = Date.parse('2026-11-06T08:49:17Z');

/** A server's answer as the decisions see it, without a simulator. */
function reply({ status = 429, headers = {}, json, text = JSON.stringify(json) ?? '' } = {}) {
  return new Reply(status, headers, { getContentText: () => text }, RECEIVED_AT);
}

module.exports = { RECEIVED_AT, reply };
