"""Charts as users write them: reading one from a sheet, and writing one as CSV."""
