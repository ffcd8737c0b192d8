"""The test cases for a game's author: stacked rounds, with their right answers at one table.

`catalogue` lists the scenarios, which hold cards and moves but no answers. `stacking` has the engine play them.
"""
