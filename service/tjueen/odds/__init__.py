"""Exact expected values. `questions` needs only the engine; the rest needs NumPy and is loaded on first use."""
