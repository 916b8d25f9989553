"""The public functions. Their results turn into pandas frames and figures, and show in Jupyter."""
