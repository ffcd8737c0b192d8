"""What the referee says of one round: where it stands, what it pays, whether it was paid right, and its next turn."""
