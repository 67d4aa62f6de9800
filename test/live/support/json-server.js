const { parentPort, workerData: database } = require('node:worker_threads');
const jsonServer = require('json-server');

const server = jsonServer
  .create()
  .use(jsonServer.defaults({ logger: false }), jsonServer.router(database))
  .listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));
