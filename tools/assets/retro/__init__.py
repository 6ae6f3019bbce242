"""The art, level and sounds of manx-retro."""
