"""`python -m tjueen.spec FILE` writes the OpenAPI document to the file."""

import sys
from pathlib import Path

from tjueen.spec.document import as_yaml

Path(sys.argv[1]).write_text(as_yaml(), encoding="utf-8")
