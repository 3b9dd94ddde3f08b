"""The project's own checks can fail: scripts/check-layers, and the report of a missing tool."""

import subprocess
import sys

import harness

TREE = {
    "common/base": "", "common/os": "common/base", "protocol/codec": "common/base",
    "server/lobby": "protocol/codec", "client/gfx": "common/base",
    "client/app": "client/gfx common/os server/lobby", "client/desktop": "client/app",
}
FILES = {
    "common/os/udp.h": "#include <uv.h>\n",
    "common/os/ticker.h": '#include "common/os/udp.h"\n',
    "client/desktop/main.c": '#include "common/os/ticker.h"\n',
}


class Layers(harness.TestCase):
    def check(self, uses=None, files=None):
        root = self.folder()
        for folder, used in {**TREE, **(uses or {})}.items():
            (root / folder).mkdir(parents=True)
            (root / folder / "CMakeLists.txt").write_text(f"breakout_library(USES {used})\n")
        for path, text in {**FILES, **(files or {})}.items():
            (root / path).write_text(text)
        return subprocess.run([sys.executable, harness.ROOT / "scripts" / "check-layers", root],
                              capture_output=True, text=True, check=False)

    def assert_fault(self, message, **changes):
        result = self.check(**changes)
        self.assertEqual(result.returncode, 1)
        self.assertIn(message, result.stdout)

    def test_a_tree_in_order_passes(self):
        result = self.check()
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_an_include_of_a_folder_that_is_not_used(self):
        self.assert_fault("client/gfx may not include common/os/udp.h",
                          files={"client/gfx/a.c": '#include "common/os/udp.h"\n'})

    def test_a_circle(self):
        self.assert_fault("client/gfx: uses itself", uses={"client/gfx": "client/desktop"})

    def test_a_folder_that_points_the_wrong_way(self):
        for folder, used in (("common/os", "protocol/codec"), ("server/lobby", "client/gfx")):
            self.assert_fault(f"{folder}: may not use {used}", uses={folder: used})

    def test_a_folder_that_does_not_exist(self):
        self.assert_fault("common/gone, which", uses={"client/gfx": "common/gone"})

    def test_libuv_through_headers(self):
        self.assert_fault("client/app/a.c: reaches libuv through common/os/ticker.h",
                          files={"client/app/a.c": '#include "common/os/ticker.h"\n'})

    def test_io_in_a_pure_folder(self):
        self.assert_fault("may not do I/O", files={"server/lobby/a.c": 'puts("a");\n'})


class MissingTool(harness.TestCase):
    def run_test(self, ci, other_test="pass"):
        script = ("import harness\n"
                  "class Case(harness.TestCase):\n"
                  "    def test_a(self): self.skipTest('needs a spanner')\n"
                  f"    def test_b(self): {other_test}\n"
                  "harness.main()")
        return subprocess.run([sys.executable, "-B", "-c", script], env={"CI": ci}, text=True,
                              cwd=harness.ROOT / "tests" / "integration", capture_output=True,
                              check=False)

    def test_it_is_named_and_counts_as_skipped(self):
        result = self.run_test("")
        self.assertEqual((result.returncode, result.stdout), (77, "missing tool: needs a spanner\n"))

    def test_it_fails_in_ci(self):
        self.assertEqual(self.run_test("true").returncode, 1)

    def test_it_hides_no_failure(self):
        self.assertEqual(self.run_test("", "self.fail()").returncode, 1)


if __name__ == "__main__":
    harness.main()
