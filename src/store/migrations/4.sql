-- Format 4: a student is a person, and a place on a list is a fact of its own. A class has an end.
-- SQLite cannot add a key to a table, so each is made anew. Times are seconds since 1970, in UTC.
ALTER TABLE sections RENAME TO old_sections;
ALTER TABLE players RENAME TO old_players;
ALTER TABLE classes RENAME TO old_classes;
ALTER TABLE attendance RENAME TO old_attendance;
ALTER TABLE games RENAME TO old_games;
ALTER TABLE races RENAME TO old_races;
ALTER TABLE entrants RENAME TO old_entrants;
ALTER TABLE exams RENAME TO old_exams;

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT, -- the one that they bring to a class; NULL for a guest, and once erased or merged
    code TEXT UNIQUE,
    playing INTEGER NOT NULL DEFAULT 0, -- 1 while a game is under way
    CHECK ((name ISNULL) = (code ISNULL))
) STRICT;

CREATE TABLE merged_codes (
    code TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players
) STRICT;

CREATE TABLE sections (
    id INTEGER PRIMARY KEY,
    label TEXT -- NULL once it is erased, so that its id is not given out again
) STRICT;

CREATE TABLE places (
    section INTEGER NOT NULL REFERENCES sections,
    player INTEGER NOT NULL REFERENCES players,
    position INTEGER, -- in the list; NULL for a former student
    number TEXT, -- the student number, if the list has one
    name TEXT NOT NULL, -- as the list spells it
    PRIMARY KEY (section, player),
    UNIQUE (section, position)
) STRICT;
CREATE UNIQUE INDEX one_list_for_a_player ON places (player) WHERE position NOTNULL;

CREATE TABLE classes (
    id INTEGER PRIMARY KEY, -- the highest is the current class
    label TEXT NOT NULL,
    started_at INTEGER, -- NULL if nobody knows
    ends_at INTEGER, -- NULL for a class from before format 4
    section INTEGER REFERENCES sections,
    open INTEGER NOT NULL, -- 0 while newcomers are kept out
    names_shown INTEGER NOT NULL, -- 0 while the board hides them
    coach INTEGER -- NULL unless the teacher has overruled the setting
) STRICT;

-- A guest has a row only if they were removed.
CREATE TABLE attendance (
    player INTEGER NOT NULL REFERENCES players,
    class INTEGER NOT NULL REFERENCES classes,
    name TEXT, -- the player's name in that class
    name_locked INTEGER NOT NULL, -- 1 if the teacher chose it
    removed INTEGER NOT NULL,
    attended INTEGER NOT NULL, -- 0 if they came after the class's end
    PRIMARY KEY (player, class)
) STRICT, WITHOUT ROWID;

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    class INTEGER REFERENCES classes, -- NULL for a visitor's game
    player INTEGER NOT NULL REFERENCES players,
    finished_at INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL,
    game TEXT NOT NULL,
    outcome TEXT NOT NULL, -- won, lost or abandoned
    moves INTEGER NOT NULL,
    moves_before_hint INTEGER, -- NULL without a hint
    moves_before_script INTEGER, -- NULL without a move in script mode
    ranked INTEGER NOT NULL -- 0 when the secret was fixed
) STRICT;

CREATE TABLE races (
    class INTEGER NOT NULL REFERENCES classes,
    race INTEGER NOT NULL, -- from 1 in each class
    started_at INTEGER NOT NULL,
    seconds INTEGER NOT NULL, -- the time allowed
    secrets TEXT NOT NULL, -- in order, with spaces between
    ended_at INTEGER, -- NULL while it runs
    PRIMARY KEY (class, race)
) STRICT;

CREATE TABLE entrants (
    class INTEGER NOT NULL,
    race INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    ranked INTEGER NOT NULL,
    scripted INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    guesses INTEGER NOT NULL, -- in the solved games
    milliseconds INTEGER NOT NULL, -- from the race's start to the last solved game
    PRIMARY KEY (class, race, player),
    FOREIGN KEY (class, race) REFERENCES races
) STRICT;

CREATE TABLE exams (
    id INTEGER PRIMARY KEY,
    class INTEGER REFERENCES classes, -- NULL for a visitor's exam
    player INTEGER NOT NULL REFERENCES players,
    finished_at INTEGER NOT NULL,
    games INTEGER NOT NULL, -- 504 if it was finished
    solved INTEGER NOT NULL,
    total INTEGER NOT NULL,
    worst INTEGER NOT NULL,
    repeatable INTEGER NOT NULL
) STRICT;

INSERT INTO attendance SELECT *, 1 FROM old_attendance;
INSERT INTO games SELECT * FROM old_games;
INSERT INTO entrants SELECT * FROM old_entrants;
INSERT INTO exams SELECT * FROM old_exams;

-- A name whose code was void gets one that nobody knows. Guests get their rows.
INSERT INTO players SELECT id, name, coalesce(code, hex(randomblob(5))), playing FROM old_players;
INSERT OR IGNORE INTO players (id) SELECT player FROM (
    SELECT player FROM games UNION SELECT player FROM exams
    UNION SELECT player FROM entrants UNION SELECT player FROM attendance
) WHERE player >= 0;

-- A kill could leave students without their section. They get one, for the teacher to see.
INSERT INTO sections SELECT * FROM old_sections;
INSERT INTO sections SELECT DISTINCT section, '#' || section FROM students WHERE true
    ON CONFLICT DO UPDATE SET label = coalesce(label, excluded.label);
INSERT INTO places
    SELECT section, player, row_number() OVER (PARTITION BY section ORDER BY position, player), number, name
    FROM students JOIN old_players ON id = player;

-- Namesakes on a list get lasting labels.
UPDATE players SET name = players.name || ' ' || namesakes.nth
    FROM (SELECT player, row_number() OVER (PARTITION BY section, name ORDER BY position) AS nth FROM places) AS namesakes
    WHERE player = id AND nth > 1;

INSERT INTO classes
    SELECT id, label, started_at, NULL, (SELECT id FROM sections WHERE id = section AND label NOTNULL), open, names_shown, NULL
    FROM old_classes LEFT JOIN class_details ON class = id WHERE id >= 0;

-- Only whether the last race was still running is known, and not when the others ended.
INSERT INTO races SELECT *, started_at FROM old_races;
UPDATE races SET ended_at = NULL
    WHERE (class, race) IN (SELECT class, max(race) FROM races JOIN class_details USING (class) WHERE race_running GROUP BY class);

DROP TABLE students;
DROP TABLE class_details;
DROP TABLE old_sections;
DROP TABLE old_players;
DROP TABLE old_classes;
DROP TABLE old_attendance;
DROP TABLE old_games;
DROP TABLE old_races;
DROP TABLE old_entrants;
DROP TABLE old_exams;
