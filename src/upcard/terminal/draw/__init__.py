"""Pictures in character cells. Nothing here knows of keys or of saved games."""
