// The demo's API. It runs in a worker, because the simulator blocks its own thread during a request.
import { parentPort, workerData } from 'node:worker_threads';
import express from 'express';
import { rateLimit } from 'express-rate-limit';

const { requests, perSeconds } = workerData;

const server = express()
  .use(rateLimit({ limit: requests, windowMs: perSeconds * 1000, standardHeaders: 'draft-8', legacyHeaders: false }))
  .get('/items/:id', ({ params: { id } }, response) => response.json({ id, name: `Item ${id}` }))
  .listen(0, '127.0.0.1', () => parentPort.postMessage(`http://127.0.0.1:${server.address().port}`));
