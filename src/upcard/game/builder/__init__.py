"""The table builder: a table's keys as a form, its edge, and saving it."""
