"""A type's name means one thing in all of the source."""

import ast
import re
from collections import defaultdict

from tests.support import ROOT

SOURCE = ROOT / "src" / "upcard"


def type_names(source):
    """Of classes and aliases. A type variable is neither."""
    for node in ast.parse(source).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            is_variable = ast.unparse(node.value).startswith(("TypeVar(", "ParamSpec("))
            if re.fullmatch(r"_?[A-Z]\w*[a-z]\w*", ast.unparse(target)) and not is_variable:
                yield target.id


def test_no_type_name_is_defined_twice():
    homes = defaultdict(list)
    for path in sorted(SOURCE.rglob("*.py")):
        for name in type_names(path.read_text("utf-8")):
            homes[name].append(path.relative_to(SOURCE).as_posix())
    assert {"Round", "TableLike"} <= homes.keys()
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
