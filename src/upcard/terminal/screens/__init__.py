"""The screens of the terminal game, one job each."""
