"""The demos on other people's machines: any encoding, an editor, a pipe, Ctrl-C."""

import contextlib
import io
import os
import subprocess
import sys
from unittest import mock

from support import DEMOS, InFolder, python, script

from helpers import running, screen
from helpers.your_data import sample


class Console(io.StringIO):
    """Like IDLE's, it claims to be a terminal."""

    def isatty(self):
        return True


class Laptops(InFolder):
    def test_the_same_bytes_under_any_encoding_folder_and_hash_seed(self):
        path = self.save(sample.template_text().replace("Simulated", "模型 é"))
        outputs = set()
        for seed, encoding in enumerate(("utf-8", "gbk", "cp1252", "ascii")):
            settings = {"PYTHONIOENCODING": encoding, "PYTHONHASHSEED": str(seed)}
            done = python(script(7), path, "--draws", 40, cwd=self.folder, **settings)
            outputs.add(done.stdout)
        self.assertEqual(len(outputs), 1)
        self.assertIn("模型 é A", outputs.pop().decode())

    def test_a_closed_pipe_is_quiet(self):
        read, write = os.pipe()
        os.close(read)
        done = subprocess.run(
            [sys.executable, script(1)], stdout=write, stderr=subprocess.PIPE
        )
        os.close(write)
        self.assertEqual((done.returncode, done.stderr), (141, b""))

    def test_ctrl_c_is_quiet(self):
        code = (
            "import signal; from helpers.running import run_script; "
            "signal.signal(2, signal.default_int_handler); "
            "run_script(lambda: signal.raise_signal(2))"
        )
        done = python("-c", code, cwd=DEMOS)
        self.assertEqual((done.returncode, done.stderr), (130, b""))

    def test_an_editors_console_never_waits(self):
        def tall():
            print("line\n" * 500)

        console = Console()
        with mock.patch.multiple(sys, stdin=Console(), stdout=console, argv=["demo"]):
            running.run(tall, tall)
        self.assertEqual(console.getvalue().count("line"), 1000)

    def test_progress_shows_only_on_a_real_terminal(self):
        for real in (True, False):
            with contextlib.redirect_stderr(Console()) as console:
                console.fileno = lambda: 2
                with mock.patch.object(screen.Screen, "started", -99):
                    with mock.patch("os.isatty", return_value=real):
                        self.assertEqual(list(screen.progress("abcd")), list("abcd"))
            self.assertEqual("75%" in console.getvalue(), real)

    def test_other_failures_get_one_line(self):
        for error, cause in (
            ("OSError(22, 'Invalid argument', 'a?.zip')", b"a?.zip"),
            ("MemoryError", b"Out of memory"),
        ):
            code = f"def main(): raise {error}\nimport helpers.running as r\n"
            done = python("-c", code + "r.run_script(main)", cwd=DEMOS)
            self.assertEqual((done.returncode, done.stderr.count(b"\n")), (1, 1))
            self.assertIn(cause, done.stderr)

    def test_windows_closed_pipe_is_quiet(self):
        code = "def main(): raise OSError(22, 'x')\nimport helpers.running as r\n"
        done = python("-c", code + "r.run_script(main)", cwd=DEMOS)
        self.assertEqual((done.returncode, done.stderr), (141, b""))
