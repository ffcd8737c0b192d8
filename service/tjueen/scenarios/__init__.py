"""The test cases for a game's author: stacked rounds, with their right answers at one table.

`catalogue` lists the scenarios under their `topics`. They hold cards and moves, but no answers. `stacking` has the
engine play them. `answer` makes a case of each, with a sentence from `wording`, and `endpoint` takes the request.
"""
