"""The game. Standard library only, plain values in and out, codes and never prose."""
