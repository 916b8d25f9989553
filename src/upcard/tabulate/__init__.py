"""The engine's behaviour, tabulated into arrays."""
