"""The simulator: its kernel, running it, and its statistics."""
