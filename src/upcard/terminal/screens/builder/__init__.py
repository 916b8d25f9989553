"""The table builder: its form, and the edge and chart of the table being built."""
