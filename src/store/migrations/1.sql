-- Format 1, from an empty file.
CREATE TABLE classes (
    id INTEGER PRIMARY KEY -- the highest is the current class
) STRICT;

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    code TEXT -- NULL once the player is off the roster
) STRICT;

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    class INTEGER NOT NULL,
    player INTEGER NOT NULL, -- a guest has no row in players
    finished_at INTEGER NOT NULL, -- seconds since 1970, UTC
    milliseconds INTEGER NOT NULL,
    game TEXT NOT NULL,
    outcome TEXT NOT NULL, -- won, lost or abandoned
    moves INTEGER NOT NULL,
    moves_before_hint INTEGER, -- NULL without a hint
    moves_before_script INTEGER, -- NULL without a move in script mode
    ranked INTEGER NOT NULL -- 0 when the secret was fixed
) STRICT;

INSERT INTO classes VALUES (1);
