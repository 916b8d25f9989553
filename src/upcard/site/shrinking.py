"""Leaving comments and indentation out of the page's scripts and styles, for a quicker lobby."""

import re

_WHOLE_LINE_COMMENT = re.compile(r"^ *(//.*|/\*(?:(?!\*/)[\s\S])*\*/)\n", re.MULTILINE)
_INDENTATION = re.compile(r"^\s+", re.MULTILINE)
_AROUND_STYLES = re.compile(r"(?<=[{;}])\n| (?=\{\n)")
_AFTER_A_PROPERTY = re.compile(r"^([\w-]+:) ", re.MULTILINE)


def shrunk(name: str, content: bytes) -> bytes:
    """A script or a style sheet made smaller. Any other kind of file comes back as it is."""
    if not name.endswith((".js", ".css")):
        return content
    text = content.decode()
    if any(line.count("`") % 2 for line in text.splitlines()):
        return content  # a string runs over several lines, and its spaces may matter
    text = _INDENTATION.sub("", _WHOLE_LINE_COMMENT.sub("", text))
    if name.endswith(".css"):
        text = _AROUND_STYLES.sub("", _AFTER_A_PROPERTY.sub(r"\1", text))
    return text.encode()
