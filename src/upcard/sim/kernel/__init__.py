"""The compiled loop that deals the cards."""
