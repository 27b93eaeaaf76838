CREATE TABLE tables (
    id text COLLATE "C" PRIMARY KEY,
    name text NOT NULL,
    created bigint NOT NULL
);

-- One row holds one command and all that came of it. The primary key decides who appended.
CREATE TABLE entries (
    table_id text COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    position bigint NOT NULL,
    seat text COLLATE "C" NOT NULL,
    command text COLLATE "C" NOT NULL,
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
    table_id text COLLATE "C" PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    position bigint NOT NULL,
    release text NOT NULL,
    state text NOT NULL
);

-- An index of the log, to wake tables that are in no server's memory.
CREATE TABLE deadlines (
    table_id text COLLATE "C" PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    due bigint
);
CREATE INDEX deadlines_due ON deadlines (due) WHERE due IS NOT NULL;

-- The highest number for which a named chore, such as an alert, has been taken on.
CREATE TABLE claims (
    table_id text COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    name text COLLATE "C" NOT NULL,
    number bigint NOT NULL,
    PRIMARY KEY (table_id, name)
);

-- Leases. A server's rows go when it fails to renew its own, and it writes them again if it is
-- alive after all. So they need not survive a crash, or be backed up.
CREATE UNLOGGED TABLE servers (
    id text COLLATE "C" PRIMARY KEY,
    expires timestamptz NOT NULL
);

CREATE UNLOGGED TABLE presence (
    server text COLLATE "C" NOT NULL REFERENCES servers ON DELETE CASCADE,
    table_id text COLLATE "C" NOT NULL,
    seats text NOT NULL,
    PRIMARY KEY (server, table_id)
);

CREATE UNLOGGED TABLE bot_runners (
    table_id text COLLATE "C" PRIMARY KEY,
    server text COLLATE "C" NOT NULL REFERENCES servers ON DELETE CASCADE
);
