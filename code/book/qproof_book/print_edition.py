"""Arranges the pages as a printed book, and makes LaTeX print the numbers that the HTML has."""

import re
from collections.abc import Iterator
from typing import Any, override

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.latex import LaTeXBuilder
from sphinx.writers.latex import LaTeXTranslator
from sphinxcontrib.bibtex.nodes import bibliography

from . import unicode_tex
from .boxes import Box, Fold, box, line, span
from .catalogue import catalogue
from .contents import ancestors, divisions
from .expand import Expansion
from .statements import run_in

SHORT_LISTING = 16  # A listing of so many lines stays on one page.
OPERATOR = re.compile(r"[-+=<>]|\\(?:le|ge|times|cdot)\b")


def raw(tex: str) -> nodes.raw:
    return nodes.raw("", tex, format="latex")


class ArrangeDivisions(Expansion):
    """Keeps only the divisions of the root page, and of those online only the bibliography."""

    default_priority = 1

    @override
    def is_supported(self) -> bool:
        return self.app.builder.format == "latex" and not self.config.edition

    @override
    def run(self, **kwargs: Any) -> None:
        root = self.document.next_node(nodes.section)
        assert root is not None
        root[1:] = [node for division in divisions(root) for node in self.printed(division)]

    def printed(self, division: nodes.compound) -> Iterator[nodes.Node]:
        if division["division"] == "online":
            assert isinstance(self.app.builder, LaTeXBuilder)
            for page in division.findall(addnodes.start_of_file):
                kept = list(page.findall(bibliography))
                yield from kept
                if not kept:  # References to the page then become plain text.
                    self.app.builder.docnames = set(self.app.builder.docnames) - {page["docname"]}
            return
        if division["division"] == "part":
            title = division["caption"].split(". ", 1)[-1]
            yield raw(rf"\part{{{unicode_tex.escape(title)}}}")
        if division["division"] == "appendices":
            yield raw(r"\qpappendices")
        yield division


class SuitPaper(Expansion):
    """Paper has no links to follow, and its pages end."""

    default_priority = 4
    formats = ("latex",)

    @override
    def run(self, **kwargs: Any) -> None:
        for reference in self.document.findall(addnodes.pending_xref):
            if reference["reftarget"].startswith("chapter-") and not reference["refexplicit"]:
                self.name_by_number(reference)
        for node in [n for n in self.document.findall(Box) if n["style"] == "neighbours"]:
            before = node.parent[node.parent.index(node) - 1]
            if isinstance(before, Box):  # Inside it, the line cannot be left on the next page.
                node.parent.remove(node)
                before += node
        for node in [n for n in self.document.findall(Box) if n["style"] == "compactcard"]:
            parent, index = node.parent, node.parent.index(node)
            if isinstance(before := parent[index - 1], Box) and before.get("kind") == "experiment":
                parent[index - 1 : index + 1] = [box("together", before, node)]
        for section in list(self.document.findall(nodes.section)):
            if section[0].astext() == "Notes":
                section.parent.insert(section.parent.index(section), raw(r"\qplongerpage"))
                section[1:] = [box("notes", *section.children[1:])]

    def name_by_number(self, reference: addnodes.pending_xref) -> None:
        page, _, _ = self.env.domains.standard_domain.labels.get(reference["reftarget"], ("",) * 3)
        if page in self.book.chapters:
            reference[:] = [nodes.inline("", self.book.chapter_name(page))]
            reference["refexplicit"] = True


class MoveFolds(Expansion):
    """Takes the solutions into an appendix. No other fold is printed."""

    default_priority = 4
    formats = ("latex",)

    @override
    def run(self, **kwargs: Any) -> None:
        solutions = nodes.section("", nodes.title("", "Solutions to the exercises"))
        solutions["ids"] = ["solutions"]
        for fold in list(self.document.findall(Fold)):
            if fold["style"] == "solution":
                solutions += self.solution(fold)
            fold.parent.remove(fold)
        root = self.document.next_node(nodes.section)
        assert root is not None
        if len(solutions) > 1:
            root += solutions

    def solution(self, fold: Fold) -> nodes.Element:
        exercise = next(node for node in ancestors(fold) if "name" in node)
        anchor = f"solution:{exercise['name'].split()[-1]}"
        point_to(fold, rf"\qpsolutionpage{{{anchor}}}")
        solution = box("aside", *fold.children)
        name = span("runin", span("name", exercise["name"]))
        run_in(solution, raw(rf"\phantomsection\label{{{anchor}}}"), name)
        return addnodes.start_of_file("", solution, docname=exercise["page"])


def point_to(fold: Fold, tex: str) -> None:
    """Leaves `tex` at the end of the text before the fold."""
    index = fold.parent.index(fold)
    if isinstance(before := fold.parent[index - 1], nodes.paragraph):
        before.append(raw(tex))
    else:
        fold.parent.insert(index, line(raw(tex)))


def in_one_line(tex: str) -> str | None:
    """A display that the book breaks for a phone, joined again. None if it is no such display."""
    aligned = re.fullmatch(r"\s*\\begin\{aligned\}(.*)\\end\{aligned\}\s*", tex, re.DOTALL)
    if not aligned or r"\begin" in aligned[1]:
        return None
    joined = ""
    for row in aligned[1].split("\\\\"):
        continues = row.lstrip().startswith("&") and not joined.endswith((",", ".", ";"))
        if (
            row.count("&") > 1
            or row.startswith("[")
            or (joined and not continues and joined[-1] != ",")
        ):
            return None
        text, indents = re.subn(r"^\s*&(\s*\\q?quad\b)+", "", row)
        text = text.replace("&", " ").strip()
        if joined and not continues:
            joined += r" \qquad"
        elif indents and not OPERATOR.match(text):  # Nothing else would space it.
            joined += r" \quad"
        joined += f" {text}"
    return joined.strip()


class Translator(LaTeXTranslator):
    @override
    def astext(self) -> str:
        edition = unicode_tex.escape(catalogue(self.builder.env).checkout.edition)
        self.elements["preamble"] += rf"\newcommand{{\qpedition}}{{{edition}}}"
        return unicode_tex.portable(super().astext())

    def dictate(self, counter: str, number: str) -> None:
        # Solutions move to the back, so LaTeX's own count would differ from the HTML's.
        self.body.append(rf"\gdef\the{counter}{{{number}}}")

    def dictate_caption(self, counter: str, node: nodes.Element) -> None:
        numbers = self.builder.env.toc_fignumbers.get(self.curfilestack[-1], {}).get(counter, {})
        if "printed_number" in node:
            self.dictate(counter, node["printed_number"])
        elif node["ids"] and node["ids"][0] in numbers:
            self.dictate(counter, ".".join(map(str, numbers[node["ids"][0]])))

    @override
    def visit_math_block(self, node: nodes.math_block) -> None:
        if "printed_number" in node:
            self.dictate("equation", node["printed_number"])
        elif node.get("label"):
            self.dictate("equation", catalogue(self.builder.env).equation_number(node["label"]))
        if joined := in_one_line(node.astext()):
            node[:] = [nodes.Text(rf"\qpshorter{{{joined}}}{{{node.astext().strip()}}}")]
        super().visit_math_block(node)

    @override
    def visit_figure(self, node: nodes.Element) -> None:
        self.dictate_caption("figure", node)
        boxed = any(isinstance(parent, Box) for parent in ancestors(node))
        self.no_latex_floats += boxed
        super().visit_figure(node)
        self.no_latex_floats -= boxed

    @override
    def visit_literal_block(self, node: nodes.Element) -> None:
        if (lines := len(node.astext().splitlines())) <= SHORT_LISTING:
            self.body.append(rf"\qpkeeplines{{{lines}}}")
        super().visit_literal_block(node)

    @override
    def visit_table(self, node: nodes.Element) -> None:
        self.dictate_caption("table", node)
        super().visit_table(node)


def setup(app: Sphinx) -> None:
    app.add_post_transform(ArrangeDivisions)
    app.add_post_transform(MoveFolds)
    app.add_post_transform(SuitPaper)
    app.set_translator("latex", Translator)
