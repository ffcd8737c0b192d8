"""The game. Standard library only, frozen values in and out, codes and never prose."""
