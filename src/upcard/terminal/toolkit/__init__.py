"""What the screens are built from. Nothing here knows the rules of blackjack."""
