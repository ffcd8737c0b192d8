"""Flask without the per-request work for hosts and sessions, neither of which the service has any use for."""

from functools import lru_cache

from flask import Flask, Request
from flask.sessions import NullSession, SecureCookieSessionInterface
from werkzeug.routing import Map, MapAdapter

NO_SESSION = NullSession()


class NoSessions(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> NullSession:
        return NO_SESSION


@lru_cache(maxsize=64)
def _adapter(routes: Map, method: str, path: str) -> MapAdapter:
    return routes.bind("", path_info=path, default_method=method)


class StatelessFlask(Flask):
    session_interface = NoSessions()

    def __init__(self, import_name: str) -> None:
        super().__init__(import_name)
        # Nothing redirects, so no answer ever needs the name of the host.
        self.url_map.strict_slashes = self.url_map.merge_slashes = False

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        return None if request is None else _adapter(self.url_map, request.method, request.path)
