"""The yardstick: a bare Flask JSON echo, under the same gunicorn as the service."""

import tempfile

from flask import Flask, jsonify, request

from tjueen.web.hardened.server import Server
from tjueen.web.settings import read_settings


class Echo(Server):
    def load(self):
        app = Flask(__name__)
        app.add_url_rule("/health", "health", lambda: "ok")
        app.add_url_rule("/echo", "echo", lambda: jsonify(request.get_json()), methods=["POST"])
        return app


if __name__ == "__main__":
    Echo(read_settings(), tempfile.gettempdir()).run()
