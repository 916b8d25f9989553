from upcard.game.betting import nearest_bet

__all__ = ["nearest_bet"]
