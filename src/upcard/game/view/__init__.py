"""What a person may see, as data and in words."""
