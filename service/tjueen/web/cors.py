"""Adds the CORS headers that let pages on other origins call the service."""

from flask import Flask, Response, request


def allow_origins(app: Flask, setting: str) -> None:
    """Allow the origins that `setting` lists, separated by commas or spaces. "*" allows all."""
    origins = {origin.rstrip("/").lower() for origin in setting.replace(",", " ").split()}

    def add_headers(response: Response) -> Response:
        response.vary.add("Origin")
        origin = request.origin
        if origin and ("*" in origins or origin in origins):
            response.access_control_allow_origin = "*" if "*" in origins else origin
            response.headers["Access-Control-Expose-Headers"] = "Retry-After, X-Request-Id"
            if request.method == "OPTIONS":
                response.headers["Access-Control-Allow-Methods"] = "GET, POST"
                response.headers["Access-Control-Allow-Headers"] = "Accept-Language, Content-Type, X-Request-Id"
                response.access_control_max_age = 3600
        return response

    if origins:
        app.after_request(add_headers)
