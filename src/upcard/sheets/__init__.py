"""Any file, dict or frame as rows of cells, and what a cell says."""
