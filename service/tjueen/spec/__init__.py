"""The generator of openapi.yaml. `make spec` writes that file, and the service only serves the committed copy."""
