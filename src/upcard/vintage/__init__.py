"""The three vintage machines: keys in, Screens out."""
