"""The engine's behaviour, as the arrays that the solver's kernel reads."""
