"""A strategy chart on the terminal, on a page and on a printed card."""
