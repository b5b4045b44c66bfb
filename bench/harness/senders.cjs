// Sends the same bytes on many connections and keeps them open. It runs as a worker thread, because writing hundreds
// of megabytes would otherwise delay the benchmark's own clicks, and the bot would get the blame.
const { connect } = require('node:net');
const { parentPort, workerData } = require('node:worker_threads');

const { port, request, senders, gapMs } = workerData;

function send() {
  connect(port, '127.0.0.1')
    .on('error', () => undefined)
    .write(request);
}

for (let sender = 0; sender < senders; sender++) setTimeout(send, sender * gapMs);
// A connection that is neither reading nor writing would not keep the thread alive.
parentPort.ref();
