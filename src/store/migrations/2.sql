-- Format 2: a class has a label, a start, and its own attendance and names.
ALTER TABLE classes ADD label TEXT NOT NULL DEFAULT '';
ALTER TABLE classes ADD started_at INTEGER; -- seconds since 1970, UTC; NULL if nobody knows
ALTER TABLE classes ADD open INTEGER NOT NULL DEFAULT 1; -- 0 while newcomers are kept out
ALTER TABLE classes ADD names_shown INTEGER NOT NULL DEFAULT 1; -- 0 while the board hides them

-- `name` is now the one that the player brings to their next class.
ALTER TABLE players ADD playing INTEGER NOT NULL DEFAULT 0; -- 1 while a game is under way

-- A guest has a row only if they were removed.
CREATE TABLE attendance (
    player INTEGER NOT NULL,
    class INTEGER NOT NULL,
    name TEXT, -- the player's name in that class
    name_locked INTEGER NOT NULL, -- 1 if the teacher chose it
    removed INTEGER NOT NULL,
    PRIMARY KEY (player, class)
) STRICT, WITHOUT ROWID;

-- Format 1 could leave out a class that the next one followed before it was written.
INSERT OR IGNORE INTO classes (id) SELECT DISTINCT class FROM games;

-- Format 1 knew who was in a class only by their games. A name with none goes to the latest class.
INSERT OR IGNORE INTO attendance
    SELECT player, class, name, 0, 0 FROM games JOIN players ON players.id = games.player;
INSERT INTO attendance
    SELECT id, (SELECT max(id) FROM classes), name, 0, 0
    FROM players WHERE id NOT IN (SELECT player FROM attendance);
UPDATE attendance SET removed = 1
    WHERE player IN (SELECT id FROM players WHERE code IS NULL)
    AND class = (SELECT max(class) FROM attendance AS own WHERE own.player = attendance.player);
UPDATE classes SET started_at = first.started_at
    FROM (SELECT class, min(finished_at - milliseconds / 1000) AS started_at FROM games GROUP BY class) AS first
    WHERE first.class = classes.id;

CREATE TABLE races (
    class INTEGER NOT NULL,
    race INTEGER NOT NULL, -- from 1 in each class
    started_at INTEGER NOT NULL,
    seconds INTEGER NOT NULL, -- the time allowed
    secrets TEXT NOT NULL, -- in order, with spaces between
    PRIMARY KEY (class, race)
) STRICT;

CREATE TABLE entrants (
    class INTEGER NOT NULL,
    race INTEGER NOT NULL,
    player INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    scripted INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    guesses INTEGER NOT NULL, -- in the solved games
    milliseconds INTEGER NOT NULL, -- from the race's start to the last solved game
    PRIMARY KEY (class, race, player)
) STRICT;

CREATE TABLE exams (
    id INTEGER PRIMARY KEY,
    class INTEGER NOT NULL,
    player INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    games INTEGER NOT NULL, -- 504 if it was finished
    solved INTEGER NOT NULL,
    total INTEGER NOT NULL,
    worst INTEGER NOT NULL,
    repeatable INTEGER NOT NULL
) STRICT;

-- One row, which each write changes. By it a server knows the file that it wrote last.
CREATE TABLE last_write (stamp INTEGER NOT NULL) STRICT;
INSERT INTO last_write VALUES (random());
