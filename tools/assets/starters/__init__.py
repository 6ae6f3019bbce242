"""The pictures and maps of the project templates and the platformer and tile-world examples."""
