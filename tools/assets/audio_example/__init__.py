"""The sounds of example-audio."""
