"""Builds the Go engine into the wheel. GOOS and GOARCH choose another platform."""

import os
import shutil
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The binary is static, so it suits any C library.
TAGS = {
    ("linux", "amd64"): "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    ("linux", "arm64"): "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    ("darwin", "amd64"): "macosx_{macos}_0_x86_64",
    ("darwin", "arm64"): "macosx_{macos}_0_arm64",
    ("windows", "amd64"): "win_amd64",
    ("windows", "arm64"): "win_arm64",
}


def oldest_macos(binary: bytes) -> int:
    """The major version that Go's linker wrote into a 64-bit Mach-O file: the oldest that this Go supports."""
    build_version, offset = 0x32, 32  # LC_BUILD_VERSION, and the length of the header
    for _ in range(struct.unpack_from("<I", binary, 16)[0]):
        command, size, _platform, oldest = struct.unpack_from("<4I", binary, offset)
        if command == build_version:
            return int(oldest >> 16)
        offset += size
    raise RuntimeError("the binary does not say which macOS it needs")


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
        tag = TAGS[system, cpu].format(macos=oldest_macos(binary.read_bytes()) if system == "darwin" else None)
        build_data.update(pure_python=False, tag=f"py3-none-{tag}")
        build_data["force_include"].update(
            {
                str(binary): f"pitwall/bin/{binary.name}",
                str(module / "LICENSE"): "pitwall/LICENSE",
                str(module / "internal/notices/NOTICES.txt"): "pitwall/NOTICES.txt",
            }
        )

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
