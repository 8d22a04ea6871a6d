"""Builds the Go engine into the wheel. GOOS and GOARCH choose another platform."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The binary is static, so it suits any C library.
TAGS = {
    ("linux", "amd64"): "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    ("linux", "arm64"): "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    ("darwin", "amd64"): "macosx_12_0_x86_64",
    ("darwin", "arm64"): "macosx_12_0_arm64",
    ("windows", "amd64"): "win_amd64",
    ("windows", "arm64"): "win_arm64",
}


class EngineHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        module = Path(self.root).parents[1]
        if not shutil.which("go") or not (module / "go.mod").exists():
            raise RuntimeError("building pitwall needs Go on the PATH, and the whole repository")
        system, cpu = subprocess.check_output(["go", "env", "GOOS", "GOARCH"], text=True).split()
        if (system, cpu) not in TAGS:
            raise RuntimeError(f"pitwall has no wheel for {system}/{cpu}")
        self.scratch = tempfile.TemporaryDirectory()
        folder = Path(self.root, "src/pitwall/bin") if version == "editable" else Path(self.scratch.name)
        binary = folder / ("pitwall.exe" if system == "windows" else "pitwall")
        command = ["go", "build", "-trimpath", "-ldflags=-s -w", "-o", str(binary), "./cmd/pitwall"]
        subprocess.run(command, cwd=module, env={**os.environ, "CGO_ENABLED": "0"}, check=True)
        build_data.update(pure_python=False, tag=f"py3-none-{TAGS[system, cpu]}")
        build_data["force_include"].update(
            {str(binary): f"pitwall/bin/{binary.name}", str(module / "LICENSE"): "pitwall/LICENSE"}
        )

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
