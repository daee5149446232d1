-- One row.
CREATE TABLE campaign (
    fingerprint TEXT NOT NULL,
    -- Decides which tasks the server recounts.
    secret BLOB NOT NULL,
    -- Goes up when the organiser changes a volunteer, so that a running server notices.
    revision INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE volunteers (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    token_hash BLOB NOT NULL UNIQUE,
    trusted INTEGER NOT NULL,
    revoked INTEGER NOT NULL DEFAULT 0,
    accepted INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A lease, and then its result until the ledger has the task. Times are milliseconds since 1970.
CREATE TABLE attempts (
    task INTEGER NOT NULL,
    volunteer INTEGER NOT NULL REFERENCES volunteers,
    issued INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    subtotals TEXT,
    seconds REAL,
    origin TEXT,
    PRIMARY KEY (task, volunteer)
) STRICT, WITHOUT ROWID;
