"""Importing a module that did not come with the game, by first unpacking the bundle that has it."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from zipfile import ZipFile


class BundleFinder:
    """Finds a module by unpacking its bundle. It is asked only after every other finder."""

    def __init__(self, folder: str, bundles: dict[str, list[str]]) -> None:
        self._folder = folder
        self._packed = dict(bundles)  # each one's path, and its top-level modules

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        for bundle, modules in self._packed.items():
            if name.partition(".")[0] in modules:
                with ZipFile(f"{self._folder}/{bundle}") as archive:
                    archive.extractall(self._folder)
                del self._packed[bundle]
                forget_listings(self._folder)
                return PathFinder.find_spec(name, path)
        return None


def forget_listings(folder: str) -> None:
    """Makes imports see new files. `invalidate_caches` would itself import much from a bundle."""
    for path in list(sys.path_importer_cache):
        if path.startswith(folder):
            del sys.path_importer_cache[path]


def offer_bundles(folder: str, bundles: dict[str, list[str]]) -> None:
    sys.meta_path.append(BundleFinder(folder, bundles))
