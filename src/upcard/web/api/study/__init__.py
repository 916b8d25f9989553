"""The study pages: the chart, the hand calculator, side bets, the table builder and the planner."""
