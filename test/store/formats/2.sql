-- Format 2, dumped from a store that version 1.1.0 filled. Never change it: later releases must go on reading it.
CREATE TABLE finished_games (
      id TEXT PRIMARY KEY, x_id TEXT, o_id TEXT, data TEXT, message_id TEXT, rematch_of TEXT, json TEXT NOT NULL, ended_at BIGINT);
CREATE INDEX games_as_x ON finished_games (x_id) WHERE x_id IS NOT NULL;
CREATE INDEX games_as_o ON finished_games (o_id) WHERE o_id IS NOT NULL;
CREATE INDEX rematches ON finished_games (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE TABLE "player_records" (user_id TEXT, scope TEXT, json TEXT NOT NULL, PRIMARY KEY (user_id, scope));
CREATE INDEX players_by_scope ON "player_records" (scope);
CREATE TABLE "pair_records" (
      scope TEXT, low_id TEXT, high_id TEXT, json TEXT NOT NULL, PRIMARY KEY (low_id, high_id, scope));
CREATE TABLE "standings" (
      user_id TEXT, scope TEXT, board TEXT, score DOUBLE PRECISION NOT NULL, json TEXT NOT NULL, expires_at BIGINT,
      PRIMARY KEY (user_id, scope, board));
CREATE INDEX leaderboards ON "standings" (scope, board, score DESC, user_id);
CREATE TABLE "guild_settings" (guild_id TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE "health_checks" (id INTEGER PRIMARY KEY, count BIGINT NOT NULL);
CREATE TABLE live_games (
    id TEXT PRIMARY KEY, version INTEGER NOT NULL, channel_id TEXT NOT NULL, guild_id TEXT, x_id TEXT, o_id TEXT,
    takes_seats INTEGER NOT NULL DEFAULT 1,
    shard_key BIGINT NOT NULL, due_at BIGINT NOT NULL, attempts INTEGER NOT NULL DEFAULT 0, lease_id INTEGER,
    json TEXT NOT NULL);
CREATE TABLE jobs (
    kind TEXT, id TEXT,
    shard_key BIGINT NOT NULL, due_at BIGINT NOT NULL, attempts INTEGER NOT NULL DEFAULT 0, lease_id INTEGER,
    json TEXT NOT NULL, PRIMARY KEY (kind, id));
CREATE TABLE quota_claims (
    user_id TEXT, topic TEXT, item TEXT, game_id TEXT, expires_at BIGINT NOT NULL, PRIMARY KEY (user_id, topic, item));
CREATE TABLE player_styles (user_id TEXT PRIMARY KEY, style TEXT NOT NULL);
CREATE TABLE shard_uptime (id INTEGER PRIMARY KEY, seen_at BIGINT NOT NULL, long_outage_ended_at BIGINT NOT NULL);
CREATE TABLE applied_commands (id TEXT PRIMARY KEY, expires_at BIGINT);
CREATE TABLE buckets (
    scope TEXT, board TEXT, ceiling INTEGER, people INTEGER NOT NULL, PRIMARY KEY (scope, board, ceiling));
CREATE TABLE rated_opponents (
    user_id TEXT, scope TEXT, variant TEXT, opponent_id TEXT, PRIMARY KEY (user_id, scope, variant, opponent_id));
CREATE TABLE pair_limits (hash TEXT PRIMARY KEY, json TEXT NOT NULL, expires_at BIGINT NOT NULL);
CREATE TABLE display_names (user_id TEXT, scope TEXT, name TEXT NOT NULL, PRIMARY KEY (user_id, scope));
CREATE TABLE erasures (user_id TEXT, scope TEXT, PRIMARY KEY (user_id, scope));
CREATE INDEX pairs_by_high_id ON pair_records (high_id, scope);
CREATE INDEX pairs_by_scope ON pair_records (scope, low_id);
CREATE INDEX pair_limits_by_expiry ON pair_limits (expires_at);
CREATE INDEX standings_by_expiry ON standings (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX rated_opponents_by_opponent ON rated_opponents (opponent_id, scope);
CREATE INDEX display_names_by_scope ON display_names (scope, user_id);
CREATE INDEX applied_commands_by_expiry ON applied_commands (expires_at);
CREATE INDEX live_games_by_channel ON live_games (channel_id, takes_seats);
CREATE INDEX live_games_as_x ON live_games (x_id) WHERE x_id IS NOT NULL;
CREATE INDEX live_games_as_o ON live_games (o_id) WHERE o_id IS NOT NULL;
CREATE INDEX live_games_by_due_time ON live_games (due_at, shard_key);
CREATE INDEX jobs_by_due_time ON jobs (kind, due_at, shard_key);
CREATE INDEX finished_games_by_age ON finished_games (ended_at);
CREATE INDEX quota_claims_by_expiry ON quota_claims (expires_at);
CREATE TABLE puzzles (day INTEGER PRIMARY KEY, next_post_at BIGINT NOT NULL DEFAULT 0, json TEXT NOT NULL);
CREATE TABLE puzzle_attempts (
    hash TEXT PRIMARY KEY, version INTEGER NOT NULL, json TEXT NOT NULL, expires_at BIGINT NOT NULL);
CREATE INDEX puzzle_attempts_by_expiry ON puzzle_attempts (expires_at);
CREATE TABLE puzzle_streaks (
    user_id TEXT PRIMARY KEY, solved_day INTEGER NOT NULL, streak INTEGER NOT NULL,
    best INTEGER NOT NULL, solved INTEGER NOT NULL);
CREATE TABLE puzzle_members (
    user_id TEXT, scope TEXT, solved_day INTEGER NOT NULL, streak INTEGER NOT NULL, PRIMARY KEY (user_id, scope));
CREATE INDEX puzzle_members_by_streak ON puzzle_members (scope, solved_day, streak, user_id);
CREATE TABLE puzzle_channels (guild_id TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE tournaments (id TEXT PRIMARY KEY, channel_id TEXT UNIQUE, board_channel_id TEXT, json TEXT NOT NULL);
CREATE INDEX tournaments_by_board_channel ON tournaments (board_channel_id);
CREATE TABLE tournament_people (
    user_id TEXT, tournament_id TEXT, number INTEGER, name TEXT, PRIMARY KEY (user_id, tournament_id, number));
CREATE INDEX tournament_people_by_tournament ON tournament_people (tournament_id);
CREATE TABLE tournament_titles (user_id TEXT, scope TEXT, count INTEGER NOT NULL, PRIMARY KEY (user_id, scope));
CREATE INDEX tournament_titles_by_scope ON tournament_titles (scope);
INSERT INTO finished_games VALUES ('rated', '101', '102', '"wager"', '555', NULL, '{"id":"rated","version":2,"lastInteractionId":null,"state":"ended","channelId":"channel rated","guildId":"900000000000000001","locale":"en-US","variant":"classic","pace":"normal","remindersDue":1,"challenger":"X","level":null,"rated":true,"hinted":false,"moves":[4,0],"rematchOf":null,"series":{"X":0,"O":0,"draws":0},"hasEndListener":false,"turnMs":60000,"deadline":1767268800000,"isUnshown":false,"ending":{"reason":"resignation","winner":"X","at":1767268800000,"lifetime":{"X":1,"O":0,"draws":0},"ratings":{"X":{"before":1500,"after":1662,"isProvisional":true},"O":{"before":1500,"after":1338,"isProvisional":true}}}}', 1767268800000);
INSERT INTO finished_games VALUES ('rematch', '103', '101', NULL, '555', 'rated', '{"id":"rematch","version":2,"lastInteractionId":null,"state":"ended","channelId":"channel rematch","guildId":"900000000000000001","locale":"en-US","variant":"classic","pace":"normal","remindersDue":1,"challenger":"X","level":null,"rated":true,"hinted":false,"moves":[4,0],"rematchOf":"rated","series":{"X":0,"O":0,"draws":0},"hasEndListener":false,"turnMs":60000,"deadline":1767268800000,"isUnshown":false,"ending":{"reason":"resignation","winner":"X","at":1767268800000,"lifetime":{"X":1,"O":0,"draws":0},"ratings":{"X":{"before":1500,"after":1732,"isProvisional":true},"O":{"before":1662,"after":1497,"isProvisional":true}}}}', 1767268800000);
INSERT INTO finished_games VALUES ('dm', '101', NULL, NULL, '555', NULL, '{"id":"dm","version":2,"lastInteractionId":null,"state":"ended","channelId":"channel dm","guildId":null,"locale":"en-US","variant":"classic","pace":"normal","remindersDue":1,"challenger":"X","level":"easy","rated":false,"hinted":false,"moves":[4,0],"rematchOf":null,"series":{"X":0,"O":0,"draws":0},"hasEndListener":false,"turnMs":60000,"deadline":1767268800000,"isUnshown":false,"ending":{"reason":"resignation","winner":"X","at":1767268800000}}', 1767268800000);
INSERT INTO player_records VALUES ('101', '900000000000000001', '{"variants":{"classic":{"people":{"win":1,"loss":1}}},"streak":0,"bestStreak":1,"lastResults":["win","loss"]}');
INSERT INTO player_records VALUES ('102', '900000000000000001', '{"variants":{"classic":{"people":{"loss":1}}},"streak":0,"bestStreak":0,"lastResults":["loss"]}');
INSERT INTO player_records VALUES ('103', '900000000000000001', '{"variants":{"classic":{"people":{"win":1}}},"streak":1,"bestStreak":1,"lastResults":["win"]}');
INSERT INTO player_records VALUES ('101', '', '{"variants":{"classic":{"easy":{"win":1}}},"streak":0,"bestStreak":0,"lastResults":["win"]}');
INSERT INTO pair_records VALUES ('900000000000000001', '101', '102', '{"score":{"X":1,"O":0,"draws":0}}');
INSERT INTO pair_records VALUES ('900000000000000001', '101', '103', '{"score":{"X":0,"O":1,"draws":0}}');
INSERT INTO standings VALUES ('101', '900000000000000001', 'classic', 1497.4508523142274, '{"rating":1497.4508523142274,"deviation":256.3451747338135,"volatility":0.060000161463078835,"games":2,"playedAt":1767268800000}', NULL);
INSERT INTO standings VALUES ('101', '900000000000000001', '2026-01', 2, '{}', 1772323200000);
INSERT INTO standings VALUES ('102', '900000000000000001', 'classic', 1337.6891060937023, '{"rating":1337.6891060937023,"deviation":290.31896371798047,"volatility":0.05999967537233814,"games":1,"playedAt":1767268800000}', NULL);
INSERT INTO standings VALUES ('103', '900000000000000001', 'classic', 1731.8848989957787, '{"rating":1731.8848989957787,"deviation":286.9272097693199,"volatility":0.060000365571797276,"games":1,"playedAt":1767268800000}', NULL);
INSERT INTO standings VALUES ('103', '900000000000000001', '2026-01', 2, '{}', 1772323200000);
INSERT INTO guild_settings VALUES ('900000000000000001', '{"xEmoji":"🔥","ratings":true}');
INSERT INTO live_games VALUES ('live', 1, 'channel live', '900000000000000001', '101', '102', 1, 214576721191, 1767268800000, 0, NULL, '{"id":"live","version":1,"lastInteractionId":null,"state":"playing","channelId":"channel live","guildId":"900000000000000001","locale":"en-US","variant":"classic","pace":"normal","remindersDue":1,"players":{"X":"101","O":"102"},"challenger":"X","level":null,"rated":true,"hinted":false,"moves":[4,0],"rematchOf":null,"series":{"X":0,"O":0,"draws":0},"data":{"note":"''\u0000🙂"},"hasEndListener":false,"turnMs":60000,"deadline":1767268800000,"message":{"id":"555","access":{"tokens":[{"value":"board-token","expiresAt":1767269690000}],"canRead":true,"canEdit":true,"canPost":false}},"isUnshown":false}');
INSERT INTO jobs VALUES ('event:end', 'rated', 214576721191, 1767268800000, 0, NULL, '{"id":"rated","version":2,"lastInteractionId":null,"state":"ended","channelId":"channel rated","guildId":"900000000000000001","locale":"en-US","variant":"classic","pace":"normal","remindersDue":1,"players":{"X":"101","O":"102"},"challenger":"X","level":null,"rated":true,"hinted":false,"moves":[4,0],"rematchOf":null,"series":{"X":0,"O":0,"draws":0},"data":"wager","hasEndListener":false,"turnMs":60000,"deadline":1767268800000,"message":{"id":"555"},"isUnshown":false,"ending":{"reason":"resignation","winner":"X","at":1767268800000,"lifetime":{"X":1,"O":0,"draws":0},"ratings":{"X":{"before":1500,"after":1662,"isProvisional":true},"O":{"before":1500,"after":1338,"isProvisional":true}}}}');
INSERT INTO quota_claims VALUES ('101', 'ping', '102', 'live', 1767268800009);
INSERT INTO applied_commands VALUES ('77', NULL);
INSERT INTO buckets VALUES ('900000000000000001', '2026-01', 3, 2);
INSERT INTO buckets VALUES ('900000000000000001', 'classic', 1344, 1);
INSERT INTO buckets VALUES ('900000000000000001', 'classic', 1504, 1);
INSERT INTO buckets VALUES ('900000000000000001', 'classic', 1744, 1);
INSERT INTO rated_opponents VALUES ('101', '900000000000000001', 'classic', '102');
INSERT INTO rated_opponents VALUES ('102', '900000000000000001', 'classic', '101');
INSERT INTO rated_opponents VALUES ('103', '900000000000000001', 'classic', '101');
INSERT INTO rated_opponents VALUES ('101', '900000000000000001', 'classic', '103');
INSERT INTO pair_limits VALUES ('Mho3fq4Kvj5p6sgTC3z2PWfBCwtLll6qNwibmAvu8YY', '{"ratedAt":[1767268800000],"points":{"month":"2026-01","X":2,"O":0}}', 1769904000000);
INSERT INTO pair_limits VALUES ('12xnkT41MvpFmFshRvNkJUqeZXaRZyteMhiFMbEbtDI', '{"ratedAt":[1767268800000],"points":{"month":"2026-01","X":0,"O":2}}', 1769904000000);
PRAGMA user_version = 2;
PRAGMA application_id = 1414812738;
