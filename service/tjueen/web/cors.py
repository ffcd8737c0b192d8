"""Adds the CORS headers that let pages on other origins call the service."""

from flask import Flask, Response, request


def allow_origins(app: Flask, setting: str) -> None:
    """Allow the origins that `setting` lists, separated by commas or spaces. "*" allows all."""
    origins = {origin.rstrip("/").lower() for origin in setting.replace(",", " ").split()}

    def add_headers(response: Response) -> Response:
        response.headers.add("Vary", "Origin")
        origin = request.environ.get("HTTP_ORIGIN")
        if origin and ("*" in origins or origin in origins):
            response.headers.add("Access-Control-Allow-Origin", "*" if "*" in origins else origin)
            response.headers.add("Access-Control-Expose-Headers", "Retry-After, X-Request-Id")
            if request.method == "OPTIONS":
                response.headers["Access-Control-Allow-Methods"] = "GET, POST"
                response.headers["Access-Control-Allow-Headers"] = "Accept-Language, Content-Type, X-Request-Id"
                response.access_control_max_age = 3600
        return response

    if origins:
        app.after_request(add_headers)
