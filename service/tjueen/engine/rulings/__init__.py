"""One module for each question that the referee answers. They combine the rest of the engine."""
