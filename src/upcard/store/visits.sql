-- The journal of visits to real casinos, each as JSON. It has nothing to do with the play money.
CREATE TABLE visits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile INTEGER NOT NULL REFERENCES profiles,
    body BLOB NOT NULL
);
