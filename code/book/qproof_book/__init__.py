"""The Sphinx extension that pairs each statement of the book with its check."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

PARTS = (
    "boxes",
    "catalogue",
    "contents",
    "downloads",
    "evidence",
    "excerpts",
    "expand",
    "fonts",
    "graph",
    "kit",
    "lab",
    "library_use",
    "mathematics",
    "page_weight",
    "pairing",
    "previews",
    "print_edition",
    "reference",
    "search",
    "short_edition",
    "statements",
    "summary",
    "web_edition",
)


def setup(app: Sphinx) -> ExtensionMetadata:
    for part in PARTS:
        app.setup_extension(f"{__name__}.{part}")
    return {"env_version": 5}
