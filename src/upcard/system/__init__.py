"""The data folder, users' files, the disk cache, digests of our code, and missing libraries."""

import sys

IN_BROWSER = sys.platform == "emscripten"  # this is the static site's Python
