"""The engine's behaviour, as the arrays that the solver's kernel reads.

`tabulation.Tabulation` gathers them for one table. `kinds` numbers the cards, and `hands` lists
every hand and what each card makes of it. `classes` and `pays` fill the `layout.ClassTable` with
what each class leads to and is paid. `dealer` lists the ways that the dealer can draw, and `plans`
the moves that are to be tried. `shoe` counts the cards that are left.
"""
