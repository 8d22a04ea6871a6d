import os
import runpy
import signal
import struct
import subprocess
import sys
from pathlib import Path

import pytest

HOOK = runpy.run_path(str(Path(__file__).parents[1] / "hatch_build.py"))


def test_the_macos_tag_is_the_one_that_go_links_for(tmp_path):
    (tmp_path / "main.go").write_text("package main\n\nfunc main() {}\n")
    target = os.environ | {"GOOS": "darwin", "GOARCH": "arm64", "CGO_ENABLED": "0"}
    subprocess.run(["go", "build", "-o", "built", "main.go"], cwd=tmp_path, env=target, check=True)
    binary = (tmp_path / "built").read_bytes()
    oldest = HOOK["oldest_macos"](binary)
    assert 12 <= oldest < 100
    command = struct.pack("<3I", 0x32, 24, 1)
    later = binary.replace(command + struct.pack("<I", oldest << 16), command + struct.pack("<I", (oldest + 1) << 16))
    assert HOOK["oldest_macos"](later) == oldest + 1


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_the_windows_launcher_lets_its_command_finish_after_ctrl_c():
    saving = """
import signal, sys, time
signal.signal(signal.SIGINT, lambda *_: (time.sleep(0.6), print("saved"), sys.exit(7)))
print(flush=True)
time.sleep(60)
"""
    launcher = f"""
import signal, sys, pitwall._binary
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.platform, sys.argv, pitwall._binary.binary = "win32", ["pitwall", "-c", {saving!r}], lambda: sys.executable
pitwall._binary.main()
"""
    with subprocess.Popen([sys.executable, "-c", launcher], stdout=subprocess.PIPE, start_new_session=True, text=True) as job:
        job.stdout.readline()
        os.killpg(job.pid, signal.SIGINT)
        assert (job.stdout.read(), job.wait()) == ("saved\n", 7)


def test_the_sdist_has_every_file_of_the_engine(tmp_path):
    module = Path(__file__).parents[3]
    for file in HOOK["engine_sources"](module):
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_bytes((module / file).read_bytes())
    for system, cpu in (("linux", "amd64"), ("windows", "arm64")):
        target = os.environ | {"GOOS": system, "GOARCH": cpu, "CGO_ENABLED": "0"}
        listing = ["go", "list", "-deps", "-f", "{{.ImportPath}} {{.GoFiles}} {{.SFiles}} {{.EmbedFiles}}", "./cmd/pitwall"]
        copied, whole = (subprocess.check_output(listing, cwd=root, env=target, text=True) for root in (tmp_path, module))
        assert copied.splitlines() == whole.splitlines()
