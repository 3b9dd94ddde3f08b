"""scripts/play on a system that has neither apt nor a compiler."""

import shutil
import subprocess

import harness


class WithoutApt(harness.TestCase):
    def test_it_names_the_packages_to_install(self):
        tools = self.folder()
        for name in ("bash", "cat", "dirname"):
            (tools / name).symlink_to(shutil.which(name))
        result = subprocess.run([harness.ROOT / "scripts/play"], env={"PATH": str(tools)},
                                capture_output=True, text=True, check=False)
        self.assertNotEqual(result.returncode, 0)
        for words in ("Fedora:", "libuv-devel", "Arch:", "sdl2_ttf"):
            self.assertIn(words, result.stderr)


if __name__ == "__main__":
    harness.main()
