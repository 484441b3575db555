"""The kit for a reader's own talk or paper: statements, figures, a theme and references."""

import re
import shutil
from collections.abc import Iterator, Set
from pathlib import Path
from typing import override

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.ext.graphviz import graphviz
from sphinx.util.docutils import new_document

from . import citation, figures, macros, wording
from .catalogue import Statement, catalogue
from .evidence import Evidence
from .expand import body_copy
from .figure_files import lettered, write_files
from .graph import pipe
from .plain_latex import formula, mark_references, to_latex
from .results import Result
from .unicode_tex import escape, portable

TEMPLATE = Path(__file__).parents[3] / "docs/kit"


def define(field: str, key: str, tex: str) -> str:
    return f"\\qp@define{{{field}}}{{{key}}}{{{tex}}}\n"


def result_definitions(result: Result) -> Iterator[str]:
    label = result["label"]
    yield define("check", label, escape(f"{wording.verdict(result)}: {wording.totals(result)}"))
    for name, value in result["measures"].items():
        yield define("measure", f"{label}/{name}", escape(wording.number(value)))
    for name, rows in result["tables"].items():
        header, *body = (" & ".join(map(escape, row)) + r" \\" for row in rows)
        lines = [rf"\begin{{tabular}}{{{'l' * len(rows[0])}}}", header, r"\hline", *body]
        yield define("table", f"{label}/{name}", "\n".join([*lines, r"\end{tabular}"]))
    for name, figure in result["figures"].items():
        yield define("figure", f"{label}/{name}", f"figures/{label}--{name}.pdf")
        for n in range(1, len(figure["panels"]) + 1):
            yield define("panel", f"{label}/{name}/{n}", f"panels/{label}--{name}--{n}.pdf")


class KitBuilder(Builder):
    name = "kit"

    @override
    def get_outdated_docs(self) -> str:
        return "the kit"

    @override
    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return docname

    @override
    def write_documents(self, docnames: Set[str]) -> None:
        book = catalogue(self.env)
        edition = book.checkout.edition
        shutil.copytree(TEMPLATE, self.outdir, dirs_exist_ok=True)
        definitions = [macros.for_latex(), define("book", "edition", escape(edition))]
        definitions.append(define("book", "speaker", escape(book.checkout.speaker)))
        for folder in ("figures", "panels", "drawings"):
            (self.outdir / folder).mkdir(exist_ok=True)
        for page in book.chapters:
            definitions += self.page_definitions(page)
        for statement in book.statements.values():
            definitions += self.statement_definitions(statement)
        for result in book.checkout.results.values():
            definitions += result_definitions(result)
            self.write_figures(result)
        (self.outdir / "qproof-data.tex").write_text("".join(definitions), encoding="utf-8")
        self.write_bibliographies()

    def write_bibliographies(self) -> None:
        """Two files, so that citing the book brings no key that could clash with a reader's."""
        checkout = catalogue(self.env).checkout
        entry = citation.bibtex_entry(self.config, checkout.edition, checkout.year)
        (self.outdir / "qproof.bib").write_text(entry, encoding="utf-8")
        files = (self.confdir / name for name in self.config.bibtex_bibfiles)
        entries = "\n".join(file.read_text(encoding="utf-8") for file in files)
        (self.outdir / "qproof-references.bib").write_text(portable(entries), encoding="utf-8")

    def page_definitions(self, page: str) -> Iterator[str]:
        """Numbered equations, captions, and Graphviz drawings, which this also draws."""
        tree = self.env.get_doctree(page)
        for block in tree.findall(nodes.math_block):
            if label := block.get("label"):
                yield define("formula", label, formula(block))
                yield define("number", label, catalogue(self.env).equation_number(label))
        for shown in tree.findall(Evidence):
            if shown["sort"] != "measure":
                (caption,) = (part for part in shown.parent.children if part is not shown)
                text = self.latex(nodes.inline("", "", *caption.deepcopy().children), page)
                yield define(f"{shown['sort']} caption", shown["target"], text)
        for drawing in tree.findall(graphviz):
            if named := re.match(r"\s*(?:di)?graph (\w+)", drawing["code"]):
                chapter = Path(page).name
                file = f"drawings/{chapter}--{named[1]}.pdf"
                pdf = pipe(drawing["code"].encode(), "dot", *self.config.graphviz_dot_args, "-Tpdf")
                (self.outdir / file).write_bytes(pdf)
                yield define("drawing", f"{chapter}/{named[1]}", file)

    def statement_definitions(self, statement: Statement) -> Iterator[str]:
        page = statement.page
        body = body_copy(statement, catalogue(self.env), page)
        yield define("number", statement.label, statement.number)
        yield define("name", statement.label, escape(statement.name))
        yield define("title", statement.label, self.latex(statement.title.deepcopy(), page))
        yield define("slogan", statement.label, self.latex(statement.slogan.deepcopy(), page))
        yield define("body", statement.label, self.latex(body, page))
        for n, item in enumerate(body.next_node(nodes.enumerated_list) or (), start=1):
            yield define("item", f"{statement.label}/{n}", "".join(map(to_latex, item.children)))
        yield from self.needs(statement)

    def needs(self, statement: Statement) -> Iterator[str]:
        """A statement needs the assumptions that it names, and an assumption its equations."""
        statements = catalogue(self.env).statements
        named = statement.names
        assumed = [x for x in named if x in statements and statements[x].kind == "assumption"]
        yield define("assumptions", statement.label, ",".join(assumed))
        if statement.kind == "assumption":
            own = {
                m.get("label") for part in statement.body for m in part.findall(nodes.math_block)
            }
            equations = self.env.domains.math_domain.equations.keys() - own
            outside = ",".join(label for label in named if label in equations)
            yield f"\\qp@assumption{{{statement.label}}}{{{outside}}}\n"

    def latex(self, tree: nodes.Element, page: str) -> str:
        document = new_document(page)
        document += tree
        for part in list(tree.findall(lambda n: isinstance(n, nodes.figure) or is_solution(n))):
            part.parent.remove(part)
        mark_references(document, catalogue(self.env).statements.keys())
        self.env.resolve_references(document, page, self)
        return to_latex(document)

    def write_figures(self, result: Result) -> None:
        cache = catalogue(self.env).checkout.figure_cache
        for name, figure in result["figures"].items():
            stem = f"{result['label']}--{name}"
            write_files(lettered(figure), self.outdir / "figures", stem, cache)
            half = len(figure["panels"]) > 1
            for n, panel in enumerate(figure["panels"], start=1):
                pdf = figures.drawn({"panels": [panel]}, "pdf", cache, half=half, slide=True)
                shutil.copyfile(pdf, self.outdir / f"panels/{stem}--{n}.pdf")


def is_solution(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Element) and node.get("style") == "solution"


def setup(app: Sphinx) -> None:
    app.add_builder(KitBuilder)
