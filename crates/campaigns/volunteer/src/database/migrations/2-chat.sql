CREATE TABLE chat_rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    lowercase TEXT NOT NULL UNIQUE,
    creator INTEGER REFERENCES volunteers
) STRICT;

INSERT INTO chat_rooms VALUES (1, 'Lobby', 'lobby', NULL);

-- Everyone is in the lobby without a row here.
CREATE TABLE chat_members (
    volunteer INTEGER NOT NULL REFERENCES volunteers,
    room INTEGER NOT NULL REFERENCES chat_rooms ON DELETE CASCADE,
    PRIMARY KEY (volunteer, room)
) STRICT, WITHOUT ROWID;

CREATE TABLE chat_friends (
    volunteer INTEGER NOT NULL REFERENCES volunteers,
    friend INTEGER NOT NULL REFERENCES volunteers,
    PRIMARY KEY (volunteer, friend)
) STRICT, WITHOUT ROWID;

CREATE TABLE chat_muted (volunteer INTEGER PRIMARY KEY REFERENCES volunteers) STRICT;

-- Those that have been announced, or passed over.
CREATE TABLE chat_milestones (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- All that has happened, in order. Its ids are the cursors, and the messages' ids. None is used twice.
CREATE TABLE chat_events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- 'message', 'room', 'deleted', or 'muting' for a change either way.
    kind TEXT NOT NULL,
    room INTEGER NOT NULL REFERENCES chat_rooms ON DELETE CASCADE,
    -- The author, unless it is the campaign; or whom a muting concerns.
    volunteer INTEGER REFERENCES volunteers,
    nonce TEXT,
    -- Only a message that has not been deleted has one.
    text TEXT,
    time INTEGER,
    -- The message that was deleted.
    target INTEGER,
    UNIQUE (volunteer, nonce)
) STRICT;

CREATE INDEX chat_events_by_room ON chat_events (room, id);
