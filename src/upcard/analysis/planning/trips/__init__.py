"""Trips to a table, played out card by card with the cash in hand."""
