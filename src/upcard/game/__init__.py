"""A seat at a table: cash, bets, saving, the coach, drills, and what the player may see."""
