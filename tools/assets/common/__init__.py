"""What the asset generators share."""
