"""`make mutants`: runs mutmut on the engine, in a copy of the project that is laid out as mutmut expects."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
COPY = ROOT / ".mutants"
MUTMUT = Path(sys.executable).with_name("mutmut")
# The example tests are enough, and far quicker than those that play random rounds.
SETTINGS = """
[tool.mutmut]
source_paths = ["src"]
only_mutate = ["src/tjueen/engine/*", "src/tjueen/disputes/ruling.py", "src/tjueen/evenings/tally.py"]
also_copy = ["openapi.yaml"]
pytest_add_cli_args_test_selection = [
    "tests/engine", "tests/disputes", "tests/evenings", "tests/wording/test_results.py",
    "tests/wording/test_sentences.py", "tests/test_known_answers.py",
]
pytest_add_cli_args = ["-m", "not slow", "--disable-plugin-autoload"]
"""

shutil.rmtree(COPY, ignore_errors=True)
for source, target in (("service", "src"), ("tests", "tests")):
    shutil.copytree(ROOT / source, COPY / target, ignore=shutil.ignore_patterns("__pycache__"))
# mutmut skips decorated functions, and a cached result would hide a mutant in any function that they call.
for file in (COPY / "src/tjueen/engine").rglob("*.py"):
    file.write_text(re.sub(r"(?m)^@lru_cache.*\n", "", file.read_text(encoding="utf-8")), encoding="utf-8")
shutil.copy(ROOT / "openapi.yaml", COPY)
(COPY / "pyproject.toml").write_text((ROOT / "pyproject.toml").read_text(encoding="utf-8") + SETTINGS, encoding="utf-8")
subprocess.run([MUTMUT, "run", *sys.argv[1:]], cwd=COPY, check=True)
subprocess.run([MUTMUT, "results"], cwd=COPY, check=True)
