"""The one table of hand classes, drawn from the engine, and its checker.

`table.hand_classes` is all that the solver, the simulator and the stepper know of a table's
hands. It is built only once `checker` has found that the hands of each class behave alike.
"""
