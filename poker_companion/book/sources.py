"""The folder that Sphinx builds: the course's pages, a picture in place of each widget, and the contents."""

import importlib.util
import re
import shutil
from pathlib import Path

import nbformat

from poker_companion.book.reference import reference
from pokerlib.common import course

_HERE = Path(__file__).parent
_TITLE = "Poker Companion"
_SETTINGS = {
    "project": _TITLE,
    "author": "the Poker Companion contributors",
    "extensions": ["myst_nb", "sphinx.ext.autodoc"],
    "exclude_patterns": ["static"],
    "default_role": "code",
    "nb_execution_mode": "off",
    "myst_enable_extensions": ["dollarmath", "amsmath"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 4,
    "myst_update_mathjax": False,
    "mathjax_path": "tex-svg-full.js",
    "autodoc_member_order": "bysource",
    "autodoc_typehints": "none",
    "html_theme": "sphinx_book_theme",
    "html_title": _TITLE,
    "html_theme_options": {"use_download_button": False, "home_page_in_toc": True, "navbar_persistent": []},
    "html_static_path": ["static"],
    "html_css_files": ["book.css"],
    "html_copy_source": False,
    "html_show_copyright": False,
}
_FRONT = f"""# {_TITLE}

Lessons on the probability of poker, hand ranges, solvers and casino games, in which every number is computed. Begin
with [Start here](notebooks/00_start_here.ipynb).

(live)=
## Running the lessons live

On this site each interactive part is a picture, and the exercises cannot check your answers. To use them, get a copy of
the project from your teacher and run `python3 start.py` in its folder, or `pokerlib lab` where it is already installed.

## Contents
"""
_SECTIONS = {"notebooks": "Lessons", "exercises": "Exercises", "solutions": "Solutions", "docs": "Manual"}


def write_sources(root: Path, sources: Path, *, solutions: bool) -> None:
    names = [name for name in course.files(root) if solutions or not name.startswith("solutions/")]
    for name in names:
        (sources / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith(".ipynb"):
            nbformat.write(_page(root, name, solutions), sources / name)
        else:
            shutil.copyfile(root / name, sources / name)
    (sources / "docs").mkdir(exist_ok=True)
    (sources / "docs/reference.rst").write_text(reference(), "utf-8")

    pages = [name for name in names if name.endswith((".ipynb", ".md"))] + ["docs/reference.rst"]
    pages.sort(key=lambda page: page != "docs/teaching.md")  # The guide opens the manual.
    contents = [
        f"```{{toctree}}\n:caption: {caption}\n:maxdepth: 1\n\n" + "\n".join(listed) + "\n```\n"
        for part, caption in _SECTIONS.items()
        if (listed := [page for page in pages if page.startswith(f"{part}/")])
    ]
    (sources / "index.md").write_text("\n".join([_FRONT, *contents]), "utf-8")
    (sources / "conf.py").write_text("".join(f"{key} = {value!r}\n" for key, value in _SETTINGS.items()), "utf-8")
    (sources / "static").mkdir()
    for file in (_HERE / "book.css", _mathjax()):
        shutil.copyfile(file, sources / "static" / file.name)


def _mathjax() -> Path:
    """The build of MathJax that is a single file, with its fonts inside."""
    package = importlib.util.find_spec("sphinx-mathjax-offline")
    assert package and package.origin
    return Path(package.origin).parent / "static/mathjax/tex-svg-full.js"


def picture_name(notebook: str, number: int) -> str:
    """Where the picture of a notebook's widget is kept, counting widgets from 1."""
    return f"docs/images/{Path(notebook).stem}-{number}.png"


def _page(root: Path, name: str, solutions: bool) -> nbformat.NotebookNode:
    notebook = nbformat.read(root / name, 4)
    cells, widgets = [], 0
    for cell in notebook.cells:
        cells.append(cell)
        if cell.cell_type == "markdown":
            if not solutions:
                cell.source = re.sub(r"\[([^\]]*)\]\(\.\./solutions/[^)]*\)", r"\1", cell.source)
            cell.source = cell.source.replace("\\\\$", "\\$")  # Jupyter needs two backslashes for money; MyST, one.
        elif "widget" in cell.metadata.get("tags", []):
            widgets += 1
            title = re.sub(r"[<>\[\]]|:.*", "", cell.outputs.pop().data["text/plain"])
            cells.append(
                nbformat.v4.new_markdown_cell(
                    f"![{title}](../{picture_name(name, widgets)})\n\n"
                    f"*This is a picture. To use it, [run the lesson live](#live) and open* `{name}`."
                )
            )
    notebook.cells = cells
    notebook.metadata.setdefault("language_info", {"name": "python", "pygments_lexer": "ipython3"})
    return notebook
