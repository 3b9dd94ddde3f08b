"""Puts the compiled client, the page, the fonts and the licences together as a static site."""

import argparse
import gzip
import hashlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).resolve().parent / "page"
FONTS = Path("/usr/share/fonts/opentype/inter")
FONT_LICENSE = Path("/usr/share/doc/fonts-inter/copyright")
RUNTIME_LICENSE = Path("/usr/share/doc/emscripten/copyright")
LINKED_LIBRARIES = ("cjson", "libsdl2", "libsodium", "msgpack-c", "qrencode", "utf8proc")
# Latin, Greek, Cyrillic, punctuation, arrows and a few signs. The device's fonts do the rest.
CHARACTERS = "20-7e,a0-17f,218-21b,370-3ff,400-45f,490-491,2010-203a,20ac,2190-2193,2212,2264-2265"
COMPRESSIBLE = (".html", ".js", ".svg", ".txt", ".wasm")


def digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:12]


def bundle_page(runtime: Path) -> bytes:
    return subprocess.check_output([
        "esbuild", str(PAGE / "main.js"), "--bundle", "--minify", "--format=esm", "--target=es2020",
        "--log-level=error", f"--alias:breakout-runtime={runtime}"])


def subset_font(weight: str, build: Path) -> bytes:
    subset = build / f"{weight}-{digest(CHARACTERS.encode())}.woff2"
    if not subset.exists():
        subprocess.run([sys.executable, "-m", "fontTools.subset", FONTS / f"Inter-{weight}.otf",
                        f"--unicodes={CHARACTERS}", "--flavor=woff2", "--desubroutinize",
                        "--layout-features=kern,mark,ccmp", "--name-IDs=*",
                        f"--output-file={subset}"], check=True)
    return subset.read_bytes()


def collect_licenses(libraries: Path) -> bytes:
    sources = [("Inter", FONT_LICENSE), ("Emscripten", RUNTIME_LICENSE)]
    for name in LINKED_LIBRARIES:
        folder = libraries / "share/licenses" / name
        sources += [(name, path) for path in sorted(folder.iterdir())]
    parts = [f"==== {name}: {path.name}\n\n{path.read_text('utf-8')}" for name, path in sources]
    return "\n".join(["This site holds the following works of others.\n", *parts]).encode()


def fill(template: str, values: dict[str, str]) -> bytes:
    text = (PAGE / template).read_text("utf-8")
    return re.sub(r"@([\w.]+)@", lambda name: values[name[1]], text).encode()


def make_files(build: Path, libraries: Path) -> dict[str, bytes]:
    assets = {
        "breakout.wasm": (build / "bin/breakout.wasm").read_bytes(),
        "page.js": bundle_page(build / "bin/breakout.js"),
        "regular.woff2": subset_font("Regular", build),
        "bold.woff2": subset_font("Bold", build),
        "icon.svg": (PAGE / "icon.svg").read_bytes(),
    }
    names = {name: name.replace(".", f".{digest(contents)}.") for name, contents in assets.items()}
    listing = " ".join(names.values())
    values = names | {"files": listing, "size": str(len(assets["breakout.wasm"])),
                      "release": digest(listing.encode() + (PAGE / "index.html").read_bytes())}
    return {names[name]: contents for name, contents in assets.items()} | {
        "index.html": fill("index.html", values),
        "service-worker.js": fill("service-worker.js", values),
        "licenses.txt": collect_licenses(libraries),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="CMake's folder; the site goes in its site/")
    parser.add_argument("libraries", type=Path, help="where the browser's libraries are installed")
    arguments = parser.parse_args()
    files = make_files(arguments.build.resolve(), arguments.libraries)
    site = arguments.build / "site"
    shutil.rmtree(site, ignore_errors=True)
    site.mkdir()
    total = 0
    for name, contents in files.items():
        (site / name).write_bytes(contents)
        if name.endswith(COMPRESSIBLE):
            contents = gzip.compress(contents, mtime=0)
            (site / f"{name}.gz").write_bytes(contents)
        total += len(contents)
    print(f"The site is in {site}: {total // 1000} kB compressed.")


if __name__ == "__main__":
    main()
