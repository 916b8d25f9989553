"""The browser game as static files, which run this same Python under Pyodide."""
