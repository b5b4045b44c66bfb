// Loaded into a bot whose queries are counted. The probe reports the count.
const Database = require('libsql');

const Statement = Object.getPrototypeOf(new Database(':memory:').prepare('SELECT 1'));
const METHODS = [[Database.prototype, 'exec'], ...['get', 'all', 'run'].map((name) => [Statement, name])];

globalThis.queries = 0;
for (const [prototype, name] of METHODS) {
  const original = prototype[name];
  prototype[name] = function (...args) {
    globalThis.queries++;
    return original.apply(this, args);
  };
}
