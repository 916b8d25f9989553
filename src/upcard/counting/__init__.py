"""Tag systems, the true count, index plays and bet ramps."""
