"""The service: Flask under gunicorn."""
