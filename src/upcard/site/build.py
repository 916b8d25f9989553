"""Putting the site together.

All but a few files go in a folder that is named after their digest, so that no browser or cache
can mix two versions.
"""

import re
import zlib
from base64 import b64encode
from collections.abc import Callable, Mapping
from hashlib import sha256
from pathlib import Path

from msgspec import json

from upcard.game.records.edges import edges_to_ship
from upcard.jit.ahead import as_webassembly, kernels_in
from upcard.site.packing import (
    Files,
    Python,
    files_under,
    is_for_the_page,
    pack_python,
    page_rooms,
    top_modules,
    unzipped,
    zipped,
)
from upcard.site.runtime import Runtime
from upcard.site.shrinking import shrunk
from upcard.tables import BUILT_IN, Table, load_table
from upcard.tables.saving import table_text
from upcard.web import STATIC

_HERE = Path(__file__).parent


def site_files(
    runtime: Runtime, tables: Mapping[str, Table], answers: Files, kernels: Files
) -> Files:
    """The site's files, in the order to write them. `tables` are the user's own, by file name."""
    inner = files_under(STATIC) | files_under(_HERE / "static")
    inner = {name: shrunk(name, file) for name, file in inner.items() if name != "index.html"}
    texts = {name: table_text(table).encode() for name, table in tables.items()}
    edges = edges_to_ship(table.rules for table in (*map(load_table, BUILT_IN), *tables.values()))
    python = _python_files(runtime, pack_python(runtime, texts, edges, kernels), answers)
    return published(inner | python, _licences(runtime))


def kernels_for_site(progress: Callable[[int, int], None] = lambda done, total: None) -> Files:
    """Every kernel that the page could call, as WebAssembly."""
    kernels = [each for each in kernels_in(*page_rooms()) if is_for_the_page(each.module)]
    return as_webassembly(kernels, progress)


def published(inner: Files, licences: bytes) -> Files:
    """Puts these files in their folder, and adds the few at the top that lead to it."""
    page = (STATIC / "index.html").read_text("utf-8")
    top = files_under(_HERE / "top")
    folder = "v-" + sha256(json.encode([inner, page, top])).hexdigest()[:12]

    page = re.sub(r'\b(href|src)="(?!#)', rf'\1="{folder}/', page)
    page = page.replace("</head>", _filled(top.pop("head.html"), folder).decode() + "</head>")
    manifest = _filled(top["manifest.webmanifest"], folder)
    files = {f"{folder}/{name}": content for name, content in inner.items()}
    files["licences.txt"] = licences
    site = {
        "version": folder,
        "page": page,
        "manifest": manifest.decode(),
        "digests": {name: _integrity(content) for name, content in files.items()},
    }
    return {
        **files,
        ".nojekyll": b"",  # or GitHub Pages would pass the files through its blog builder
        ".gitattributes": b"* -text\n",  # or git could change line endings, and so the digests
        "manifest.webmanifest": manifest,
        "index.html": page.encode(),
        "service-worker.js": b"const SITE = %b;\n\n%b"
        % (json.encode(site), top["service-worker.js"]),
    }


def _python_files(runtime: Runtime, python: Python, answers: Files) -> Files:
    pyodide = runtime.pyodide
    downloads = {
        "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "python_stdlib.zip": python.library,
        "game.zip": python.game,
    }
    # Compressed here, as a plain file server would send three times as much.
    downloads = {f"python/{name}.bin": zlib.compress(file, 9) for name, file in downloads.items()}
    bundles = {f"python/{name}.zip": files for name, files in python.bundles.items()}
    late = {f"answers/{name}": answers[name] for name in sorted(answers)}
    late |= {name: zipped(files, compressed=True) for name, files in bundles.items()}
    contents = {
        "downloads": {name: len(content) for name, content in downloads.items()},
        "late": {name: len(content) for name, content in late.items()},
        "bundles": {name: top_modules(files) for name, files in bundles.items()},
        "lock": {"info": json.decode(pyodide["pyodide-lock.json"])["info"], "packages": {}},
    }
    return {
        **downloads,
        # Not .mjs, which some servers give a media type that a browser will not run.
        "python/pyodide.js": pyodide["pyodide.mjs"],
        "python/pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        **late,
        "site/contents.js": b"export default %b;\n" % json.encode(contents),
        "site/first-replies.js": b"export default %b;\n" % python.first_replies,
    }


def _licences(runtime: Runtime) -> bytes:
    texts = list(files_under(_HERE / "licences").values())
    for library, wheel in runtime.wheels.items():
        for name, text in unzipped(wheel).items():
            if re.search(r"\.dist-info/(licenses/|LICEN[CS]E)", name):
                texts.append(f"{library}: {name}\n\n".encode() + text.replace(b"\r\n", b"\n"))
    return (b"\n\n" + b"=" * 79 + b"\n\n").join(texts)


def _filled(template: bytes, folder: str) -> bytes:
    return template.replace(b"$FOLDER", folder.encode())


def _integrity(content: bytes) -> str:
    """A file's digest, in the form that a browser's `fetch` checks."""
    return "sha256-" + b64encode(sha256(content).digest()).decode()
