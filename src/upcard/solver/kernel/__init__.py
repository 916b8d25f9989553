"""The solver's compiled loops: they grow a tree of hands, and value it against the dealer."""
