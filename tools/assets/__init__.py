"""Generators of the art and sound that the games and examples use."""
