"""The pictures and maps of the project templates and the platformer example."""
