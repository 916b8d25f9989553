-- Format 3. Money is cents, as text, because it can pass 64 bits.

-- An id is drawn at random, so a device that remembers one never finds another player under it.
CREATE TABLE profiles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    folded TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL
);

-- A profile's settings and its progress in the trainer, as JSON.
CREATE TABLE notes (
    profile INTEGER NOT NULL REFERENCES profiles,
    topic TEXT NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (profile, topic)
);

CREATE TABLE rules (
    id INTEGER PRIMARY KEY,
    body BLOB NOT NULL UNIQUE
);

-- A profile at a table. Every write raises the step, and names the one that it follows.
CREATE TABLE seats (
    id INTEGER PRIMARY KEY,
    profile INTEGER NOT NULL REFERENCES profiles,
    table_name TEXT NOT NULL,
    step INTEGER NOT NULL,
    state BLOB NOT NULL,
    UNIQUE (profile, table_name)
);

-- Finished rounds. Cash is before the bet, and NULL at a table without money.
-- The last three are NULL for a player alone on one spot, with no side bet.
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    profile INTEGER NOT NULL REFERENCES profiles,
    seat INTEGER NOT NULL REFERENCES seats,
    number INTEGER NOT NULL,
    time INTEGER NOT NULL,
    rules INTEGER NOT NULL REFERENCES rules,
    cash TEXT,
    bet TEXT NOT NULL,
    cards TEXT NOT NULL,
    moves TEXT NOT NULL,
    player TEXT NOT NULL,
    dealer TEXT NOT NULL,
    result TEXT NOT NULL,
    net TEXT NOT NULL,
    winnings REAL NOT NULL,
    spots BLOB,
    sides BLOB,
    side_net TEXT
);
CREATE UNIQUE INDEX rounds_of_seat ON rounds (seat, number);
CREATE INDEX rounds_of_profile ON rounds (profile);

-- Running sums over the rounds, so that a review never has to read them all.
CREATE TABLE sums (
    seat INTEGER NOT NULL REFERENCES seats,
    rules INTEGER NOT NULL REFERENCES rules,
    rounds INTEGER NOT NULL,
    bets REAL NOT NULL,
    squared_bets REAL NOT NULL,
    squared_returns REAL NOT NULL,
    PRIMARY KEY (seat, rules)
) WITHOUT ROWID;

CREATE TABLE decisions (
    seat INTEGER NOT NULL REFERENCES seats,
    rules INTEGER NOT NULL REFERENCES rules,
    situation BLOB NOT NULL,
    times INTEGER NOT NULL,
    bets REAL NOT NULL,
    PRIMARY KEY (seat, rules, situation)
) WITHOUT ROWID;
