"""The table page: its templates, scripts, styles and translations.

It has no build step and no game logic. `tjueen.web.page` serves it, and it asks the API about every round.
"""
