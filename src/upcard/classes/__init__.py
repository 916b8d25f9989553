"""The classes of hands that behave alike, drawn from the engine, and their checker."""
