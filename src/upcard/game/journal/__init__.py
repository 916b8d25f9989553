"""The journal of visits to real casinos, with each result beside what was to be expected."""
