-- Format 5 keeps what happened apart from what the teacher decided, so that a decision can be taken
-- back. Times are seconds since 1970, in UTC. `4.sql` has the tables that stay as they were:
-- classes, games, races, entrants and exams.

-- A merge is a link from one player to another. The rows of both stay their own.
CREATE TABLE new_players (
    id INTEGER PRIMARY KEY,
    name TEXT, -- the one that they bring to a class; NULL for a guest, and once erased
    code TEXT UNIQUE, -- a guest's is stored only while they are merged
    playing INTEGER NOT NULL DEFAULT 0, -- 1 while a game is under way
    merged_into INTEGER REFERENCES players,
    CHECK (name ISNULL OR code NOTNULL)
) STRICT;
INSERT INTO new_players SELECT *, NULL FROM players;
-- Format 4 kept nothing of a merged player but their code.
INSERT INTO new_players (code, merged_into) SELECT code, player FROM merged_codes WHERE true
    ON CONFLICT DO NOTHING;
DROP TABLE merged_codes;
DROP TABLE players;
ALTER TABLE new_players RENAME TO players;

-- The dates that the teacher's page offers for the section's grades, as they were typed.
ALTER TABLE sections ADD since TEXT;
ALTER TABLE sections ADD until TEXT;
-- What the last save of the list has replaced, as JSON.
ALTER TABLE sections ADD undo TEXT;

-- A student as one section's list has them, or had.
CREATE TABLE roster_entries (
    section INTEGER NOT NULL REFERENCES sections,
    player INTEGER NOT NULL REFERENCES players,
    position INTEGER, -- in the list; NULL for a former student
    number TEXT, -- the student number, if the list has one
    name TEXT NOT NULL, -- as the list spells it
    listed_at INTEGER, -- NULL if they have been on the list from its start
    left_at INTEGER, -- NULL while they are listed, and if they left before format 5
    PRIMARY KEY (section, player),
    UNIQUE (section, position)
) STRICT;
INSERT INTO roster_entries SELECT *, NULL, NULL FROM places ORDER BY rowid;
DROP TABLE places;
CREATE UNIQUE INDEX one_list_for_a_player ON roster_entries (player) WHERE position NOTNULL;

-- One player in one class. A guest has a row only if they were removed or merged.
CREATE TABLE members (
    player INTEGER NOT NULL REFERENCES players,
    class INTEGER NOT NULL REFERENCES classes,
    name TEXT, -- the player's name in that class
    name_locked INTEGER NOT NULL, -- 1 if the teacher chose it
    removed INTEGER NOT NULL,
    arrived_at INTEGER, -- NULL if they never came, and before format 5
    arrived_in_time INTEGER NOT NULL, -- 1 if an older format says only that they came before the end
    PRIMARY KEY (player, class)
) STRICT, WITHOUT ROWID;
INSERT INTO members SELECT player, class, name, name_locked, removed, NULL, attended FROM attendance;
DROP TABLE attendance;

-- The first line that a student sent in a minute, or the moment at which a player joined a class.
CREATE TABLE visits (
    time INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    class INTEGER NOT NULL, -- the class that was current, whoever's it was
    PRIMARY KEY (time, player, class)
) STRICT, WITHOUT ROWID;

-- The hours that the teacher has set for a day in the register.
CREATE TABLE days (
    section INTEGER NOT NULL REFERENCES sections,
    day TEXT NOT NULL, -- as in 2027-03-02
    first_second INTEGER, -- both are NULL if there was no class on that day
    last_second INTEGER,
    last_class INTEGER NOT NULL, -- the class that was current; a later one adds its own hours
    last_class_ends_at INTEGER, -- its end at that time; extending it adds hours too
    PRIMARY KEY (section, day),
    CHECK ((first_second ISNULL) = (last_second ISNULL))
) STRICT;

-- A cell of the register that the teacher has set by hand.
CREATE TABLE marks (
    section INTEGER NOT NULL REFERENCES sections,
    day TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    present INTEGER NOT NULL,
    PRIMARY KEY (section, day, player)
) STRICT;

CREATE TABLE exam_decisions (
    exam INTEGER PRIMARY KEY REFERENCES exams,
    given_to INTEGER REFERENCES players, -- NULL while it belongs to whoever sat it
    void INTEGER NOT NULL
) STRICT;

-- Format 4 gave an erased entrant no rank, and knew them by their lack of a member's row. An entrant
-- of an older class keeps the rank that they had in their own format.
UPDATE entrants SET ranked = 0
    WHERE (player, class) NOT IN (SELECT player, class FROM members)
    AND class IN (SELECT id FROM classes WHERE ends_at NOTNULL);

-- A file that format 4 rebuilt from memory can have entrants without their race.
INSERT INTO races SELECT DISTINCT class, race, 0, 0, '', 0 FROM entrants
    WHERE (class, race) NOT IN (SELECT class, race FROM races);

-- Format 4 could number a namesake into a name that the list had already, such as `김민수 2`.
-- Whoever the list itself calls so keeps that name, and the other gets the next free number.
CREATE TEMP TABLE listed AS
    SELECT section, player, position, entry.name AS list_name, players.name AS name
    FROM roster_entries AS entry JOIN players ON id = player WHERE position NOTNULL;
CREATE TEMP TABLE clashing AS
    SELECT section, player, list_name, row_number() OVER (PARTITION BY section, list_name ORDER BY position) AS nth
    FROM (
        SELECT *, row_number() OVER (PARTITION BY section, name ORDER BY name != list_name, position) AS claim
        FROM listed
    )
    WHERE claim > 1;
UPDATE players SET name = clashing.list_name || ' ' || (clashing.nth + (
        SELECT max(1, coalesce(max(CAST(substr(other.name, length(clashing.list_name) + 2) AS INTEGER)), 1))
        FROM listed AS other
        WHERE other.section = clashing.section AND instr(other.name, clashing.list_name || ' ') = 1
    ))
    FROM clashing WHERE clashing.player = id;
DROP TABLE listed;
DROP TABLE clashing;
