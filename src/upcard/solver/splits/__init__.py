"""What splitting a pair is worth, under the convention called CDZ-. See docs/methods.md.

A split's value is a sum of single hands' values, with the `weights` worked out beforehand. `pairs`
lists the pairs that are split, `jobs` turns each into work for the kernel, and `values` runs it.

Two rare cases need more: `shared_loss`, with `charlies`, where a dealer's blackjack takes only the
original bet, and `suited_resplits`, where a strategy splits again in some suits only.
"""
