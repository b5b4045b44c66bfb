/** The tables of tournaments. */
export const TOURNAMENT_TABLES = [
  // The two channels are set only until the tournament ends, so a channel has at most one that has not ended.
  'CREATE TABLE tournaments (id TEXT PRIMARY KEY, channel_id TEXT UNIQUE, board_channel_id TEXT, json TEXT NOT NULL)',
  'CREATE INDEX tournaments_by_board_channel ON tournaments (board_channel_id)',
  // A tournament's JSON names people only by their numbers here, so deleting a row erases the person.
  `CREATE TABLE tournament_people (
    user_id TEXT, tournament_id TEXT, number INTEGER, name TEXT, PRIMARY KEY (user_id, tournament_id, number))`,
  'CREATE INDEX tournament_people_by_tournament ON tournament_people (tournament_id)',
  'CREATE TABLE tournament_titles (user_id TEXT, scope TEXT, count INTEGER NOT NULL, PRIMARY KEY (user_id, scope))',
  'CREATE INDEX tournament_titles_by_scope ON tournament_titles (scope)',
];
