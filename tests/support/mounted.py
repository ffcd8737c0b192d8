"""Run as a script: the application under waitress, mounted inside another, with no gevent or gunicorn to import."""

import os
import sys

PREFIX = "/games/tjueen"

if __name__ == "__main__":
    sys.modules["gevent"] = sys.modules["gunicorn"] = None

    import waitress
    from werkzeug.exceptions import NotFound
    from werkzeug.middleware.dispatcher import DispatcherMiddleware

    import tjueen

    site = DispatcherMiddleware(NotFound(), {PREFIX: tjueen.create_app()})
    waitress.serve(site, host="127.0.0.1", port=os.environ["TJUEEN_PORT"])
