"""Every statement of the book: its place, its number and what it cites."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self, override

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment

from .boxes import Box
from .checkout import Checkout


@dataclass(eq=False)
class Statement:
    kind: str
    label: str
    anchor: str
    page: str
    line: int | None
    title: nodes.Element
    slogan: nodes.Element
    body: list[nodes.Node]
    proved: bool
    names: list[str]  # Labels that the statement itself refers to, each once.
    cites: list[str]  # Labels of anything its proof refers to, equations too.
    equations: list[str] = field(default_factory=list)  # From here to the next statement.
    number: str = ""

    @property
    def name(self) -> str:
        noun = "Fact" if self.kind == "imported" else self.kind.capitalize()
        return f"{noun}\N{NO-BREAK SPACE}{self.number}"

    @property
    def location(self) -> tuple[str, int | None]:
        return self.page, self.line

    def uses(self, other: Self) -> bool:
        """Whether its proof cites `other`, or it is a result that is stated in terms of it."""
        is_premise = self.proved and other.kind in ("assumption", "definition")
        used = other.label in self.cites or (is_premise and other.label in self.names)
        return used and other is not self


class Catalogue(Domain):
    name = "book"
    label = "Book"

    def __init__(self, env: BuildEnvironment) -> None:
        super().__init__(env)
        self.checkout = Checkout(Path(env.srcdir))
        self.chapters: dict[str, str] = {}  # Page to number, in reading order.
        self.statements: dict[str, Statement] = {}  # The labelled ones, in reading order.

    @property
    def pages(self) -> dict[str, list[Statement]]:
        pages: dict[str, list[Statement]] = self.data.setdefault("pages", {})
        return pages

    @override
    def clear_doc(self, docname: str) -> None:
        self.pages.pop(docname, None)

    @override
    def process_doc(self, env: BuildEnvironment, docname: str, document: nodes.document) -> None:
        found = self.pages[docname] = []
        for node in document.findall(nodes.Element):
            if isinstance(node, Box) and "kind" in node:
                found.append(describe(node, docname))
            elif isinstance(node, nodes.math_block) and node.get("label") and found:
                found[-1].equations.append(node["label"])

    @override
    def resolve_any_xref(
        self, *args: object, **kwargs: object
    ) -> list[tuple[str, nodes.reference]]:
        return []  # MyST asks every domain, and the standard one has our labels.

    def number(self, chapters: dict[str, str]) -> None:
        """Numbers statements by chapter, exercises apart, and makes {ref} print the numbers."""
        self.chapters = chapters
        self.statements = {}
        labels = self.env.domains.standard_domain.labels
        for page in [*chapters, *sorted(self.pages.keys() - chapters.keys())]:
            counts = Counter[bool]()
            prefix = f"{chapters[page]}." if page in chapters else ""
            for statement in self.pages[page]:
                is_exercise = statement.kind == "exercise"
                counts[is_exercise] += 1
                statement.number = f"{prefix}{counts[is_exercise]}"
                if statement.label:
                    self.statements[statement.label] = statement
                    labels[statement.label] = page, statement.anchor, statement.name

    def chapter_name(self, page: str) -> str:
        number = self.chapters[page]
        return f"{'Chapter' if number.isdigit() else 'Appendix'}\N{NO-BREAK SPACE}{number}"

    def at(self, page: str, anchor: str) -> Statement:
        return next(statement for statement in self.pages[page] if statement.anchor == anchor)

    def uses(self, user: Statement) -> list[Statement]:
        return [s for s in self.statements.values() if user.uses(s)]

    def used_by(self, used: Statement) -> list[Statement]:
        return [s for s in self.statements.values() if s.uses(used)]

    def equation_number(self, label: str) -> str:
        page, _ = self.env.domains.math_domain.equations[label]
        numbers = self.env.toc_fignumbers[page]["displaymath"]
        return ".".join(map(str, numbers[nodes.make_id(f"equation-{label}")]))


def catalogue(env: BuildEnvironment) -> Catalogue:
    domain = env.get_domain(Catalogue.name)
    assert isinstance(domain, Catalogue)
    return domain


def proof_of(statement: nodes.Element) -> Box | None:
    following = statement.next_node(descend=False, siblings=True)
    return following if isinstance(following, Box) and following["style"] == "proof" else None


def describe(node: Box, page: str) -> Statement:
    # Sphinx has yet to remove its own remarks, such as that a label repeats a heading.
    parts = node.deepcopy().children
    heading, *body = (n for n in parts if not isinstance(n, nodes.system_message))
    title, slogan = heading.children
    assert isinstance(title, nodes.Element)
    assert isinstance(slogan, nodes.Element)
    proof = proof_of(node)
    for part in (title, slogan, *body):
        detach(part)
    return Statement(
        kind=node["kind"],
        label=node.get("label", ""),
        anchor=node["ids"][0],
        page=page,
        line=node.line,
        title=title,
        slogan=slogan,
        body=body,
        proved=proof is not None,
        names=targets(*body),
        cites=targets(proof) if proof else [],
    )


def targets(*parts: nodes.Node) -> list[str]:
    references = (ref for part in parts for ref in part.findall(addnodes.pending_xref))
    return [*dict.fromkeys(r["reftarget"] for r in references if r.get("refdomain") != "cite")]


def detach(tree: nodes.Node) -> None:
    """Cuts the ties to the page, which would otherwise be stored along with the tree."""
    tree.parent = None
    for node in tree.findall():
        node.document = None  # type: ignore[assignment]


def setup(app: Sphinx) -> None:
    app.add_domain(Catalogue)
