"""The line game, for screen readers and pipes: a command a line in, plain sentences out."""
