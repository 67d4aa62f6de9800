const { parentPort, workerData: limiters } = require('node:worker_threads');
const express = require('express');
const { rateLimit } = require('express-rate-limit');

const app = express();
for (const [prefix, { withoutRetryAfter, ...options }] of Object.entries(limiters)) {
  const refuse = (_request, response) => {
    if (withoutRetryAfter) response.removeHeader('Retry-After');
    response.sendStatus(429);
  };
  app.get(`${prefix}/:id`, rateLimit({ ...options, handler: refuse }), (request, response) =>
    response.json({ id: Number(request.params.id) }),
  );
}
const server = app.listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));
