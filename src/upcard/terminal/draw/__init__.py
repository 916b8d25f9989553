"""Pictures in character cells. They only read what they are given."""
