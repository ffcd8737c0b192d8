"""The HTTP service: a Flask application, run by gunicorn with gevent workers."""
