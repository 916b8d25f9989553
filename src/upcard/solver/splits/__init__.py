"""What splitting a pair is worth, under the convention called CDZ-. See docs/solver.md."""
