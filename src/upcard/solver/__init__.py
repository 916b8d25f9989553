"""Exact values: of a hand, of a split, of a whole round, and basic strategy.

`study` has the public functions. `arrays` lays the table of hand classes out for the compiled
`kernel`, which `upcard_values` calls. `opening` values a whole round with that, `decision` one
hand, and `basic` derives the chart. `answers` keeps a solved table on disk.
"""
