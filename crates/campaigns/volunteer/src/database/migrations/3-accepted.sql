-- How long servers have run on this file, in milliseconds. The times of attempts are on this clock, which no change of
-- the machine's can disturb. It is NULL until a server has opened this version.
ALTER TABLE campaign ADD COLUMN clock INTEGER;

-- How many of their leases have ended without a result, while the task still needed one.
ALTER TABLE volunteers ADD COLUMN lapsed INTEGER NOT NULL DEFAULT 0;

-- The results that the ledger has accepted. If it loses a task, they are judged again.
CREATE TABLE accepted (
    task INTEGER NOT NULL,
    volunteer INTEGER NOT NULL REFERENCES volunteers,
    subtotals TEXT NOT NULL,
    seconds REAL NOT NULL,
    origin TEXT NOT NULL,
    UNIQUE (task, volunteer)
) STRICT;
