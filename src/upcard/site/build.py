"""Putting the site together.

All but a few files go in a folder that is named after their digest, so that no browser or cache
can mix two versions.
"""

import re
import zlib
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from msgspec import json

from upcard.game.records.edges import edges_to_ship
from upcard.site.python import files_under, pack_python, unzipped
from upcard.site.runtime import Runtime
from upcard.tables import BUILT_IN, Table, load_table
from upcard.tables.saving import table_text
from upcard.web import STATIC

_HERE = Path(__file__).parent


def site_files(
    runtime: Runtime, tables: Mapping[str, Table], answers: Mapping[str, bytes]
) -> dict[str, bytes]:
    """By path, in the order to write them. `tables` are the user's own, by file name."""
    inner = files_under(STATIC) | files_under(_HERE / "static")
    del inner["index.html"]
    return published(inner | _python_files(runtime, tables, answers), _licences(runtime))


def published(inner: dict[str, bytes], licences: bytes) -> dict[str, bytes]:
    """These files in their folder, and the few at the top that lead to it."""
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
        "manifest.webmanifest": manifest,
        "index.html": page.encode(),
        "service-worker.js": b"const SITE = %b;\n\n%b"
        % (json.encode(site), top["service-worker.js"]),
    }


def _python_files(
    runtime: Runtime, tables: Mapping[str, Table], answers: Mapping[str, bytes]
) -> dict[str, bytes]:
    texts = {name: table_text(table).encode() for name, table in tables.items()}
    edges = edges_to_ship(table.rules for table in (*map(load_table, BUILT_IN), *tables.values()))
    python, pyodide = pack_python(runtime, texts, edges), runtime.pyodide
    downloads = {
        "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "python_stdlib.zip": python.library,
        "game.zip": python.game,
    }
    # Compressed here, as a plain file server would send three times as much.
    downloads = {f"{name}.bin": zlib.compress(content) for name, content in downloads.items()}
    late = {f"answers/{name}": answers[name] for name in sorted(answers)}
    late["python/spare.zip"] = python.spare_library
    contents = {
        "sizes": {name: len(content) for name, content in downloads.items()},
        "late": list(late),
        "spareModules": python.spare_modules,
        "lock": {"info": json.decode(pyodide["pyodide-lock.json"])["info"], "packages": {}},
    }
    return {
        **{f"python/{name}": content for name, content in downloads.items()},
        # Not .mjs, which some servers give a media type that a browser will not run.
        "python/pyodide.js": pyodide["pyodide.mjs"],
        "python/pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        **late,
        "site/contents.js": b"export default %b;\n" % json.encode(contents),
        "site/first-replies.js": b"export default %b;\n" % python.first_replies,
    }


def _licences(runtime: Runtime) -> bytes:
    texts = list(files_under(_HERE / "licences").values())
    for name, text in unzipped(runtime.msgspec).items():
        if name.endswith("/LICENSE"):
            texts.append(b"msgspec\n\n" + text)
    return (b"\n\n" + b"=" * 79 + b"\n\n").join(texts)


def _filled(template: bytes, folder: str) -> bytes:
    return template.replace(b"$FOLDER", folder.encode())


def _integrity(content: bytes) -> str:
    """As a browser's `fetch` checks it."""
    return "sha256-" + b64encode(sha256(content).digest()).decode()
