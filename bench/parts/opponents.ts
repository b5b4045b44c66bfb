// How fast and how strong the opponents are, without Discord or a database.

export { opponents as default } from '../opponents.js';
