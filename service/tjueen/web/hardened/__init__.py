"""What `tjueen serve` adds to the application: gunicorn, limits on time and memory, child processes and a JSON log."""
