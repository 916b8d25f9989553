"""Tags, ramps and index plays, from whatever a user has typed or saved."""
