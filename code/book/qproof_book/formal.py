"""The Coq statements, each with the results of the book that it stands for."""

import re
from dataclasses import dataclass
from pathlib import Path

APPENDIX = "chapter-formal"
SOURCES = "proof/formal"
# A comment with the plain meaning, a marker, and a definition up to the next blank line.
STATEMENT = re.compile(
    r"^(?P<meaning>\(\* (?:(?!\*\)).)*\*\))\n"
    r"\(\* book(?P<part>, in part)?: (?P<labels>[a-z -]+) \*\)\n"
    r"(?P<source>Definition (?P<name>\w+)_statement .*?)(?:\n\n|\n?\Z)",
    re.MULTILINE | re.DOTALL,
)


@dataclass
class Counterpart:
    name: str
    labels: list[str]
    in_part: bool
    finite_laws: bool  # Whether it comes after their definition, and so can speak of them.
    source: str


def read_counterparts(root: Path) -> list[Counterpart]:
    path = root / SOURCES / "Statements.v"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    found = [
        Counterpart(
            name=m["name"],
            labels=m["labels"].split(),
            in_part=bool(m["part"]),
            finite_laws="\nDefinition law " in text[: m.start()],
            source=f"{m['meaning']}\n{m['source']}",
        )
        for m in STATEMENT.finditer(text)
    ]
    if len(found) != text.count("(* book"):
        raise ValueError(f"{path}: a marker needs a comment above it and a statement below it")
    return found


def checked_by(root: Path) -> str | None:
    """The version of Coq that has checked the sources as they now are, if one has."""
    record = root / "build/formal/checked.txt"
    if not record.exists():
        return None
    changed = max(path.stat().st_mtime_ns for path in (root / SOURCES).iterdir())
    if changed > record.stat().st_mtime_ns:
        return None
    return record.read_text(encoding="utf-8").split()[1]
