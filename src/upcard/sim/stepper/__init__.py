"""One table, compiled, that stops at each decision: for trips with limited cash, and for agents.

The simulator's kernel is faster, but it needs every move fixed beforehand and cash without limit.
"""
