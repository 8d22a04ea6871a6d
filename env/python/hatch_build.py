"""Builds the Go engine into the wheel, and puts its source into the sdist. GOOS and GOARCH choose another platform."""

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


def engine_sources(module: Path) -> list[str]:
    """The files that the command is built from on any platform, by their paths in the module."""
    kinds = ("GoFiles", "IgnoredGoFiles", "SFiles", "HFiles", "IgnoredOtherFiles", "EmbedFiles")
    files = "".join("{{range ." + kind + "}}{{$.ImportPath}}/{{.}}\n{{end}}" for kind in kinds)
    command = ["go", "list", "-deps", "-f", "{{if and .Module .Module.Main}}" + files + "{{end}}", "./cmd/pitwall"]
    found = subprocess.check_output(command, cwd=module, encoding="utf-8").splitlines()
    prefix = subprocess.check_output(["go", "list", "-m"], cwd=module, text=True).strip() + "/"
    return [
        "LICENSE",
        "go.mod",
        "go.sum",
        *(file.removeprefix(prefix) for file in found if file and not file.endswith("_test.go")),
    ]


class EngineHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        module = root / "go" if (root / "PKG-INFO").exists() else root.parent.parent
        if not shutil.which("go") or not (module / "go.mod").exists():
            raise RuntimeError("building pitwall needs Go on the PATH, and its sdist or the whole repository")
        self.scratch = tempfile.TemporaryDirectory()
        if self.target_name == "sdist":
            build_data["force_include"].update({str(module / file): f"go/{file}" for file in engine_sources(module)})
        else:
            self._build_engine(module, version, build_data)

    def _build_engine(self, module: Path, version: str, build_data: dict[str, Any]) -> None:
        system, cpu = subprocess.check_output(["go", "env", "GOOS", "GOARCH"], text=True).split()
        if (system, cpu) not in TAGS:
            raise RuntimeError(f"pitwall has no wheel for {system}/{cpu}")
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
                str(module / "internal/ui/notices/NOTICES.txt"): "pitwall/NOTICES.txt",
            }
        )

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
