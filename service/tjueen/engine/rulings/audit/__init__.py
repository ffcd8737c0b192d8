"""Audits a log: checks every round, and works out the rules that nobody stated."""
