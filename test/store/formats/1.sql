-- Format 1, dumped from a store that version 1.0.0 filled. Never change it: later releases must go on reading it.
CREATE TABLE channels (
      id TEXT PRIMARY KEY, revision BIGINT NOT NULL, games TEXT NOT NULL, applied TEXT NOT NULL,
      live INTEGER NOT NULL, due_at BIGINT, grace_ms INTEGER NOT NULL, shard_key BIGINT NOT NULL, seated TEXT NOT NULL);
CREATE INDEX live_channels ON channels (due_at, grace_ms, shard_key, live, seated) WHERE due_at IS NOT NULL;
CREATE TABLE finished_games (
      id TEXT PRIMARY KEY, x_id TEXT, o_id TEXT, data TEXT, message_id TEXT, rematch_of TEXT, json TEXT NOT NULL);
CREATE INDEX games_as_x ON finished_games (x_id) WHERE x_id IS NOT NULL;
CREATE INDEX games_as_o ON finished_games (o_id) WHERE o_id IS NOT NULL;
CREATE INDEX rematches ON finished_games (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE TABLE unannounced (game_id TEXT PRIMARY KEY, ended_at BIGINT NOT NULL, json TEXT NOT NULL);
CREATE INDEX unannounced_by_age ON unannounced (ended_at);
CREATE TABLE players (user_id TEXT, scope TEXT, json TEXT NOT NULL, PRIMARY KEY (user_id, scope));
CREATE INDEX players_by_scope ON players (scope);
CREATE TABLE pairs (
      scope TEXT, low_id TEXT, high_id TEXT, json TEXT NOT NULL, PRIMARY KEY (low_id, high_id, scope));
CREATE INDEX pairs_by_high_id ON pairs (high_id);
CREATE TABLE ratings (
      user_id TEXT, scope TEXT, variant TEXT, rating DOUBLE PRECISION NOT NULL, json TEXT NOT NULL,
      PRIMARY KEY (user_id, scope, variant));
CREATE INDEX leaderboards ON ratings (scope, variant, rating DESC, user_id);
CREATE TABLE bands (
      scope TEXT, variant TEXT, ceiling INTEGER, people INTEGER NOT NULL, PRIMARY KEY (scope, variant, ceiling));
CREATE TABLE settings (guild_id TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE quotas (
      user_id TEXT, topic TEXT, json TEXT NOT NULL, expires_at BIGINT NOT NULL DEFAULT 0, PRIMARY KEY (user_id, topic));
CREATE INDEX quotas_by_expiry ON quotas (expires_at);
CREATE TABLE pings (id INTEGER PRIMARY KEY, count BIGINT NOT NULL);
INSERT INTO channels VALUES ('channel live', 1, '[{"id":"live","state":"playing","channelId":"channel live","guildId":"900000000000000001","locale":"en-US","variant":"classic","players":{"X":"101","O":"102"},"challenger":"X","level":null,"rated":true,"hinted":false,"moves":[4,0],"rematchOf":null,"series":{"X":0,"O":0,"draws":0},"data":{"note":"''\u0000🙂"},"watched":false,"turnMs":60000,"deadline":1767268800000,"address":{"messageId":"555","tokens":[{"value":"board-token","issuedAt":1767268800000}]},"posting":null,"unshown":false}]', '["77"]', 1, 1767268800000, 60000, 214576721191, ' 101 102 ');
INSERT INTO channels VALUES ('channel rated', 1, '[]', '[]', 0, NULL, 0, 0, '  ');
INSERT INTO channels VALUES ('channel rematch', 1, '[]', '[]', 0, NULL, 0, 0, '  ');
INSERT INTO channels VALUES ('channel dm', 1, '[]', '[]', 0, NULL, 0, 0, '  ');
INSERT INTO finished_games VALUES ('rated', '101', '102', '"wager"', '555', NULL, '{"id":"rated","state":"ended","channelId":"channel rated","guildId":"900000000000000001","locale":"en-US","variant":"classic","challenger":"X","level":null,"rated":true,"hinted":false,"moves":[4,0],"rematchOf":null,"series":{"X":0,"O":0,"draws":0},"watched":false,"turnMs":60000,"deadline":1767268800000,"unshown":false,"ending":{"reason":"resignation","winner":"X","at":1767268800000,"lifetime":{"X":1,"O":0,"draws":0},"ratings":{"X":{"before":1500,"after":1662,"isProvisional":true},"O":{"before":1500,"after":1338,"isProvisional":true}}}}');
INSERT INTO finished_games VALUES ('rematch', '103', '101', NULL, '555', 'rated', '{"id":"rematch","state":"ended","channelId":"channel rematch","guildId":"900000000000000001","locale":"en-US","variant":"classic","challenger":"X","level":null,"rated":true,"hinted":false,"moves":[4,0],"rematchOf":"rated","series":{"X":0,"O":0,"draws":0},"watched":false,"turnMs":60000,"deadline":1767268800000,"unshown":false,"ending":{"reason":"resignation","winner":"X","at":1767268800000,"lifetime":{"X":1,"O":0,"draws":0},"ratings":{"X":{"before":1500,"after":1732,"isProvisional":true},"O":{"before":1662,"after":1497,"isProvisional":true}}}}');
INSERT INTO finished_games VALUES ('dm', '101', NULL, NULL, '555', NULL, '{"id":"dm","state":"ended","channelId":"channel dm","guildId":null,"locale":"en-US","variant":"classic","challenger":"X","level":"easy","rated":false,"hinted":false,"moves":[4,0],"rematchOf":null,"series":{"X":0,"O":0,"draws":0},"watched":false,"turnMs":60000,"deadline":1767268800000,"unshown":false,"ending":{"reason":"resignation","winner":"X","at":1767268800000}}');
INSERT INTO unannounced VALUES ('rated', 1767268800000, '{"id":"rated","state":"ended","channelId":"channel rated","guildId":"900000000000000001","locale":"en-US","variant":"classic","players":{"X":"101","O":"102"},"challenger":"X","level":null,"rated":true,"hinted":false,"moves":[4,0],"rematchOf":null,"series":{"X":0,"O":0,"draws":0},"data":"wager","watched":false,"turnMs":60000,"deadline":1767268800000,"address":{"messageId":"555","tokens":[]},"posting":null,"unshown":false,"ending":{"reason":"resignation","winner":"X","at":1767268800000,"lifetime":{"X":1,"O":0,"draws":0},"ratings":{"X":{"before":1500,"after":1662,"isProvisional":true},"O":{"before":1500,"after":1338,"isProvisional":true}}}}');
INSERT INTO players VALUES ('101', '900000000000000001', '{"against":{"people":{"win":1,"loss":1}},"streak":0,"bestStreak":1,"lastResults":["win","loss"]}');
INSERT INTO players VALUES ('102', '900000000000000001', '{"against":{"people":{"loss":1}},"streak":0,"bestStreak":0,"lastResults":["loss"]}');
INSERT INTO players VALUES ('103', '900000000000000001', '{"against":{"people":{"win":1}},"streak":1,"bestStreak":1,"lastResults":["win"]}');
INSERT INTO players VALUES ('101', '', '{"against":{"easy":{"win":1}},"streak":1,"bestStreak":1,"lastResults":["win"]}');
INSERT INTO pairs VALUES ('900000000000000001', '101', '102', '{"score":{"X":1,"O":0,"draws":0},"ratedAt":[1767268800000]}');
INSERT INTO pairs VALUES ('900000000000000001', '101', '103', '{"score":{"X":0,"O":1,"draws":0},"ratedAt":[1767268800000]}');
INSERT INTO ratings VALUES ('101', '900000000000000001', 'classic', 1497.4508523142274, '{"rating":1497.4508523142274,"deviation":256.3451747338135,"volatility":0.060000161463078835,"games":2,"playedAt":1767268800000}');
INSERT INTO ratings VALUES ('102', '900000000000000001', 'classic', 1337.6891060937023, '{"rating":1337.6891060937023,"deviation":290.31896371798047,"volatility":0.05999967537233814,"games":1,"playedAt":1767268800000}');
INSERT INTO ratings VALUES ('103', '900000000000000001', 'classic', 1731.8848989957787, '{"rating":1731.8848989957787,"deviation":286.9272097693199,"volatility":0.060000365571797276,"games":1,"playedAt":1767268800000}');
INSERT INTO bands VALUES ('900000000000000001', 'classic', 1344, 1);
INSERT INTO bands VALUES ('900000000000000001', 'classic', 1664, 0);
INSERT INTO bands VALUES ('900000000000000001', 'classic', 1504, 1);
INSERT INTO bands VALUES ('900000000000000001', 'classic', 1744, 1);
INSERT INTO settings VALUES ('900000000000000001', '{"xEmoji":"🔥","ratings":true}');
INSERT INTO quotas VALUES ('101', 'ping', '{"102":1767268800009}', 1767268800009);
PRAGMA user_version = 1;
PRAGMA application_id = 1414812738;
