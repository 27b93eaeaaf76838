CREATE TABLE tables (
    id text PRIMARY KEY,
    name text NOT NULL,
    created bigint NOT NULL
);

-- One row holds one command and all that came of it. The primary key decides who appended.
CREATE TABLE entries (
    table_id text NOT NULL REFERENCES tables ON DELETE CASCADE,
    position bigint NOT NULL,
    seat text NOT NULL,
    command text NOT NULL,
    time bigint NOT NULL,
    events text NOT NULL,
    story text NOT NULL,
    prose text,
    rewrites bigint,
    PRIMARY KEY (table_id, position),
    UNIQUE (table_id, seat, command)
);

-- A cache, which can be thrown away.
CREATE TABLE snapshots (
    table_id text PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    position bigint NOT NULL,
    release text NOT NULL,
    state text NOT NULL
);

-- An index of the log, to wake tables that are in no server's memory.
CREATE TABLE deadlines (
    table_id text PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    due bigint
);
CREATE INDEX deadlines_due ON deadlines (due) WHERE due IS NOT NULL;

-- The highest number for which a named chore, such as an alert, has been taken on.
CREATE TABLE claims (
    table_id text NOT NULL REFERENCES tables ON DELETE CASCADE,
    name text NOT NULL,
    number bigint NOT NULL,
    PRIMARY KEY (table_id, name)
);
