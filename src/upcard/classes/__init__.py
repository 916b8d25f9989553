"""The one table of hand classes, drawn from the engine, and its checker.

A *class* is a set of hands that behave alike, such as every unsplit hard 16 of three cards or more.
The engine says which hands those are, in `engine/classes.py`. There are a few hundred classes, so
the engine can be asked about one hand of each, and no fast code has to restate a rule.

- `table.hand_classes` numbers the classes, and lists what each card and move makes of them. It is
  all that the solver, the simulator and the stepper know of a table's hands. Its cards come from
  `cards`, and its legal moves from `offers`.
- `checker` runs first, and makes sure that the hands of each class do behave alike. `premises`
  checks what else is taken for granted about a round.
- Either may raise an `Obstacle`, which `refusal` turns into a message that names the rules.
- `hand_groups` and `memo` only save time: one asks about many hands at once, and the other shares
  answers between tables.
"""
