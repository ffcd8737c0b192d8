"""The HTTP service: a Flask application for any WSGI server. `hardened` is how `tjueen serve` runs it."""
