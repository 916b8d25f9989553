"""The trainer: its menu, a drill, and the progress chart."""
