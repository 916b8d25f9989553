-- Running sums of what the coach has found. An item is JSON, and names what is summed.
CREATE TABLE verdicts (
    seat INTEGER NOT NULL REFERENCES seats,
    rules INTEGER NOT NULL REFERENCES rules,
    item BLOB NOT NULL,
    times INTEGER NOT NULL,
    cents REAL NOT NULL,
    PRIMARY KEY (seat, rules, item)
) WITHOUT ROWID;

-- Bets and moves that wait for the solver. An id is never used twice, so none is entered twice.
CREATE TABLE unvalued (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    seat INTEGER NOT NULL REFERENCES seats,
    rules INTEGER NOT NULL REFERENCES rules,
    body BLOB NOT NULL
);
