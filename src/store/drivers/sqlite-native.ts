export { explainLoadFailure } from './sqlite-connection.js';
