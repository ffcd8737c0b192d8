# Any base with Python 3.11 or later, and its venv module, will do.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
WORKDIR /src
COPY requirements/run.txt ./
RUN python3 -m venv /opt/tjueen && /opt/tjueen/bin/pip install --no-cache-dir --require-hashes -r run.txt
COPY pyproject.toml README.md openapi.yaml ./
COPY service service
RUN /opt/tjueen/bin/pip install --no-cache-dir --no-deps . && /opt/tjueen/bin/pip uninstall --yes pip

FROM ${BASE}
COPY --from=build /opt/tjueen /opt/tjueen
ENV PATH=/opt/tjueen/bin:$PATH TJUEEN_HOST=0.0.0.0
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import http.client as h, tjueen.web.settings as s; c = h.HTTPConnection('127.0.0.1', s.read_settings().port); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
CMD ["tjueen", "serve"]
