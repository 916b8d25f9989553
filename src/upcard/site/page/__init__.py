"""The Python that runs only in the page: in the game's worker, and in the solver's."""
