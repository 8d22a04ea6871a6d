import os
import subprocess
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1]


@pytest.fixture(scope="session", autouse=True)
def engine(tmp_path_factory):
    """Builds the engine from this checkout, unless PITWALL_BINARY names one."""
    if "PITWALL_BINARY" not in os.environ:
        binary = tmp_path_factory.mktemp("engine") / "pitwall.exe"
        subprocess.run(["go", "build", "-o", binary, "./cmd/pitwall"], cwd=PACKAGE.parents[1], check=True)
        os.environ["PITWALL_BINARY"] = str(binary)
    os.environ["PYTHONPATH"] = os.pathsep.join([str(PACKAGE / "src"), *filter(None, [os.environ.get("PYTHONPATH")])])


@pytest.fixture(params=["heat", "formula"])
def game(request):
    return request.param
