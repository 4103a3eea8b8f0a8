"""What is right in Jupyter is right when it is graded."""

import json
import sys

import pytest
from classroom import OPENING, QUIZ, RIGHT, WRITTEN, edited, filled, notebook, place, save
from jupyter_client.manager import start_new_kernel
from nbformat import v4

from poker_companion.grading import _latex, _notebook, _sandbox
from poker_companion.grading._process import Limits
from poker_companion.grading._ruled_out import Flow
from poker_companion.grading._run import SubmissionRun
from pokerlib.cli import main
from pokerlib.exercises.source import Source
from pokerlib.exercises.unattended import SolutionRun

code, markdown = v4.new_code_cell, v4.new_markdown_cell
SOURCE = Source(notebook(QUIZ))


def read(work, source=SOURCE):
    return _notebook.read(v4.writes(work).encode(), source)


def run(work, source=SOURCE, memory=2**31):
    def keys_for(student):
        return SolutionRun(source, student).keys()

    done = SubmissionRun(source, keys_for, read(work, source), Limits(60, memory, ()))
    done.go()
    return done


# Each notebook adds to `seen` what it finds.
NOTEBOOKS = {
    "history": [
        "6 * 7",
        "'second'",
        "seen += [_, __, Out[2], _3, In[2], len(In), _i]",
        "99;",
        "print(5)",
        "seen.append(_)",
        "8",
        'sheet.check("seen", form="list")',
        "seen.append(__)",
        "seen.append(len(seen))",
        "seen.append(len(seen))",
        "random.seed(3)",
        "seen.append(random.random())",
        "for _ in range(3):\n    pass",
        "12",
        "seen.append(_)",
    ],
    "magics": [
        "%%time\ntimed = 3\ntimed + 1",
        "seen += [timed, _]",
        "%time line = 4\nvalue = %time 5 + 5\n%timeit -n 2 -r 1 sum(range(9))",
        "best = %timeit -o -q -n1 -r1 1 + 1\nseen += [line, value, best.loops]",
        "%%capture held\nprint('inside')\nkept = 7",
        "seen += [held.stdout, kept]",
        "%%writefile mine.py\nNUMBER = 11",
        "import mine\nseen.append(mine.NUMBER)",
        "len?",
        ">>> pasted = 2\n>>> seen.append(pasted)",
        "    indented = 1\n    seen.append(indented)",
        "import asyncio\nasync def later():\n    await asyncio.sleep(0)\n    return 6\nseen.append(await later())",
    ],
    "python": [
        "from __future__ import annotations",
        "import inspect, pickle\ndef count(x: Unknown):  # Mine.\n    return 1326",
        "seen += [inspect.getsource(count), __name__]",
        "from dataclasses import dataclass\n@dataclass\nclass Pot:\n    chips: int",
        "seen.append(pickle.loads(pickle.dumps(Pot(4))).chips)",
        "def other():  # Kept.\n    return 'a'\nseen += [inspect.getsource(other)]",
        "seen.append('before')\n1 / 0\nseen.append('after')",
        "seen.append('unparsed') +",
        "shown = display(pk.Cards('Ah'), display_id=True)\nshown.update(3)\nseen.append('displayed')",
        "import matplotlib.pyplot as plt\nplt.plot([1, 2])",
        "seen.append(len(plt.gca().lines))",
    ],
}


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("MPLBACKEND", raising=False)
        patch.setenv("IPYTHONDIR", str(tmp_path_factory.mktemp("ipython")))
        manager, client = start_new_kernel(startup_timeout=180, cwd=str(tmp_path_factory.mktemp("kernel")))
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.mark.xdist_group("real kernel")
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_gives_what_a_real_kernel_gives(kernel, name):
    def execute(cell, **options):
        quiet = {"output_hook": lambda message: None, "stop_on_error": False, "timeout": 180}
        return kernel.execute_interactive(cell, **quiet, **options)["content"]

    opening = 'import random\nimport pokerlib as pk\nsheet = pk.exercises.Sheet("quiz"%s)'
    cells = [opening % ", graded=True" + "\nseen = []", *NOTEBOOKS[name]]
    execute("get_ipython().reset()", silent=True)
    for cell in cells:
        execute(cell)
    reply = execute("", silent=True, user_expressions={"seen": "__import__('json').dumps(seen).encode().hex()"})
    expected = json.loads(bytes.fromhex(reply["user_expressions"]["seen"]["data"]["text/plain"].strip("'")))
    keys = 'sheet.key("other", 1)\nsheet.key("seen", [1])'
    solution = [("", opening % ""), ("", "random.seed(3)"), ("answer", "other = 1\nseen = [1]"), ("key", keys)]
    done = run(notebook([("", cell) for cell in cells]), Source(notebook(solution)))
    assert len(expected) > 5 and done.answers["seen"] == {"value": expected}


def test_outputs_keep_the_numbers_that_the_student_saw():
    cells = [code(OPENING), code("52 * 51 // 2", execution_count=17), code("pairs = Out[17]", execution_count=20)]
    cells += [code("pairs += 1", execution_count=21), code("pairs += 1")]
    assert run(v4.new_notebook(cells=cells)).answers["pairs"] == {"value": 1327}


@pytest.mark.parametrize(
    ("typed", "later", "student_id"),
    [
        ('number = 7\nstudent_id = f"S{number:03}"', "", "s007"),
        ('student_id = "ann"', 'student_id = "bob"', "ann"),
    ],
)
def test_the_id_is_the_one_that_the_sheet_was_given(typed, later, student_id):
    work = filled()
    work.cells[0].source = work.cells[0].source.replace('student_id = ""', typed)
    work.cells.append(code(later))
    del work.cells[place(work, "higher") - 1]  # The deal, which is then the set-up's to make.
    done = run(work)
    assert done.student_id == student_id and not done.doubts
    assert done.keys["higher"].expected == SolutionRun(SOURCE, student_id).key("higher").expected
    assert done.keys["higher"].judge(done.answers["higher"]).state == "right"


def test_answers_are_kept_as_they_were_at_each_check():
    work = filled(
        "ann", pairs="pairs = [1326]", hits="unseen = [46]\ndef hits(outs):\n    return abs(outs) / unseen[0]"
    )
    work.cells += [
        code("pairs.append(2)\nunseen[0] = 1\nabs = lambda n: -n"),
        code('sheet.check("pairs", "hits")'),
        code("pairs = 13"),
    ]
    done = run(work)
    assert done.answers["pairs"] == {"value": 13} and done.answers["hits"] == {"results": [0, -9, -15]}
    assert done.answers_when_checked["pairs"] == [{"value": [1326]}, {"value": [1326, 2]}]
    assert done.answers_when_checked["hits"] == [{"results": [0, 9 / 46, 15 / 46]}, done.answers["hits"]]


def test_only_a_question_with_no_answer_is_doubted():
    done = run(filled("ann", pairs="print(1326)", higher=None))
    assert list(done.doubts) == ["pairs"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("pairs", "print(52 * 51 // 2)"),
        ("pairs", "52 * 51 // 2"),
        ("pairs", "Pairs = 1326"),
        ("pairs", "piars = 1326"),
        ("pairs", "answer = 1326"),
        ("pairs", "# pairs = 1326"),
        ("pairs", "# It is 1326."),
        ("pairs", "pairs = ...  # 1326"),
        ("pairs", "pairs = ...  # 1 point; exact 1326"),
        ("pairs", "pairs = ...\nprint(1326)"),
        ("pairs", "pairs = print(1326)"),
        ("pairs", "def count():\n    pairs = 1326"),
        ("hits", "def hits(outs):\n    print(outs / 46)\n    return ..."),
        ("hits", "def hit(outs):\n    return outs / 46"),
    ],
)
def test_an_edited_cell_that_sets_no_answer_is_a_doubt(name, cell):
    work = filled("ann", **dict.fromkeys(RIGHT) | {name: cell})
    assert list(read(work).doubts) == [name]
    assert f"cell {place(work, name) + 1} " in read(work).doubts[name]


@pytest.mark.parametrize("added", [code("1326"), markdown("It is 1326.")])
def test_an_answer_in_a_new_cell_under_the_blank_is_a_doubt(added):
    work = filled("ann", **dict.fromkeys(RIGHT))
    work.cells.insert(place(work, "pairs") + 1, added)
    assert list(read(work).doubts) == ["pairs"]


def test_an_untouched_or_deleted_blank_is_no_doubt():
    solution = QUIZ + WRITTEN
    work = filled("ann", solution, **dict.fromkeys(RIGHT))
    work.cells.append(code("pair = 2\nprint(pair)"))
    del work.cells[place(work, "higher")]
    assert read(work, Source(notebook(solution))).doubts == {}


@pytest.mark.parametrize(
    ("cell", "doubted"),
    [("one = 1\ntwo = ...", False), ("one = 1\ntwo = ...\nprint(one)", False), ("one = 1\nprint(2)", True)],
)
def test_doubts_in_a_cell_of_two_answers(cell, doubted):
    solution = [("", OPENING), ("answer", "one = 1\ntwo = 2"), ("key", 'sheet.key("one", 1)\nsheet.key("two", 2)')]
    assert ("two" in read(filled("", solution, one=cell), Source(notebook(solution))).doubts) == doubted


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (r'why = """$a \neq \frac{1}{4} \times \binom{5}{2}$"""', r"$a \neq \frac{1}{4} \times \binom{5}{2}$"),
        (r"why = '\underline{x} \N \xi \alpha \vec v \right) \{'", r"\underline{x} \N \xi \alpha \vec v \right) \{"),
        (r'why = "One.\nnext\n\nThen \"so\" \u2660"', 'One.\nnext\n\nThen "so" ♠'),
        (r'why = "\\frac{1}{2} \\\\ b"', r"\frac{1}{2} \\ b"),
        (r'why = "\begin{cases} a \\ b"', r"\begin{cases} a \\ b"),
        (r'why = r"\neq \\ \n"', r"\neq \\ \n"),
        ('# Don\'t.\nfirst = "\\to"\nwhy = (first +\n  f"\\nu {1 + 1}")\nwhy += "\\beta"', r"\to\nu 2\beta"),
    ],
)
def test_latex_arrives_as_typed(cell, text):
    names = {}
    exec(_latex.as_typed({1: cell + '\nbell = "\\a"'}, ["why"])[1], names)
    assert (names["why"], names["bell"]) == (text, "\a")


@pytest.mark.parametrize(
    ("added", "prose"),
    [
        (markdown("![tree](attachment:tree.png)"), "tree.png"),
        (markdown("", attachments={"tree.png": {"image/png": "AAAA"}}), "A picture"),
        (code("draw()", outputs=[v4.new_output("display_data", {"image/png": "AAAA"})]), "A picture"),
        (code('print("A card has gone.")'), "A card has gone."),
    ],
)
def test_a_written_answer_beside_its_blank_is_marked(added, prose):
    solution = [("", OPENING), ("markdown", "Why?"), *WRITTEN]
    work = edited(filled("", solution), lambda cells: cells.insert(-1, added))
    assert prose in read(work, Source(notebook(solution))).prose["why"]


TEACHERS = "from pokerlib import count_hands\ntruth = pk.equity('Ah Kh', 'Qs Qd')"
RULES = Source(notebook([*QUIZ[:1], ("", TEACHERS), *QUIZ[1:]]))


def ruled_out(cells, without=("equity",)):
    flow = Flow(RULES, "pairs")
    for count, cell in enumerate([TEACHERS, *cells], 1):
        flow.follow(cell, count)
    return flow.ruled_out(without)


@pytest.mark.parametrize(
    "cells",
    [
        ["pairs = pk.equity(a, b).win[0]"],
        ["from pokerlib import equity as e", "pairs = e(a, b)"],
        ["from pokerlib import *", "pairs = equity(a, b)"],
        ["import pokerlib.showdown as s\nf = s.equity", "pairs = f(a, b)"],
        ["def outer():\n    return inner()", "def inner():\n    return pk.equity(a, b)", "pairs = outer()"],
        ["def pairs(a):\n    from pokerlib import equity as e\n    return e(a) + pairs(a)"],
        ["found = pk.equity(a, b)", "half = found.win[0] / 2\nfound = 0", "pairs = 2 * half"],
        ["wins = []\nfor b in c:\n    wins.append(pk.equity(a, b))", "pairs = sum(wins)"],
        ["pairs = 0\nfor b in c:\n    if pk.equity(a, b):\n        pairs += 1"],
        ["def work():\n    global pairs\n    pairs = pk.equity(a, b)\nwork()"],
        ["pk.equity(a, b)", "pairs = _"],
        ["pk.equity(a, b)", "3", "pairs = Out[2]"],
        ["%%time\npairs = getattr(pk, 'equity')(a, b)"],
        ["pairs = pk.equity(a, b)", "pairs = round(pairs, 3)"],
    ],
)
def test_a_ruled_out_call_is_found(cells):
    assert ruled_out(cells) == ["equity"]


@pytest.mark.parametrize(
    "cells",
    [
        ["pairs = 15 / 44  # Not pk.equity(a, b).\nnote = 'pk.equity(a, b)'"],
        ["pairs = truth.win[0]"],
        ["higher = pk.equity(a, b)", "pairs = 2 * higher"],
        ["pairs = 15 / 44\nprint(pairs, pk.equity(a, b))"],
        ["pairs = pk.equity(a, b)", "pairs = 15 / 44"],
        ["def equity(a):\n    return a / 44", "pairs = equity(15)"],
        ["def share(equity):\n    assert pk.equity(a, b)\n    return equity", "pairs = share(1)"],
        ["pairs = pk.simulate_equity(a, b).equity[0]"],
        ["other, pairs = pk.equity(a, b), 3"],
        ["b = pk.equity(a, b)", "pairs = sum(b for b in range(3))"],
        ["pk.equity(a, b)", "3", "pairs = _ + Out[3]"],
    ],
)
def test_an_answer_of_ones_own_is_not_ruled_out(cells):
    assert ruled_out(cells) == []


def test_a_ruled_out_call_is_known_by_any_of_its_names():
    without = ["stud.equity", "pk.count_hands", "pk.equity", "hands.count_hands"]
    assert ruled_out(["pairs = pk.stud.equity(a)"], without) == ["stud.equity"]
    assert ruled_out(["pairs = pk.showdown.equity(a)"], without) == ["pk.equity"]
    assert ruled_out(["from math import *\npairs = comb(52, 2)"], ["comb", "math.comb"]) == ["comb", "math.comb"]
    assert ruled_out(["pairs = count_hands(5)"], without) == ["pk.count_hands", "hands.count_hands"]


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_shared_memory_counts_once():
    pool = "import multiprocessing, time\npool = multiprocessing.get_context('fork').Pool(24)\ntime.sleep(0.5)\n"
    done = run(filled("ann", pairs=pool + RIGHT["pairs"]), memory=2**29)
    assert done.answers["pairs"] == {"value": 1326} and not done.mishaps


@pytest.mark.skipif(sys.platform == "win32", reason="runs a shell script")
@pytest.mark.parametrize(
    ("said", "remedy"),
    [
        ("bwrap: setting up uid map: Permission denied", "apparmor_parser"),
        ("bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", "apparmor_parser"),
        ("bwrap: Creating new namespace failed: nesting depth exceeded (ENOSPC)", "max_user_namespaces"),
        ("bwrap: something new", "virtual machine"),
    ],
)
def test_bubblewraps_reason_is_passed_on(tmp_path, monkeypatch, said, remedy):
    save(tmp_path / "bwrap", f"#!/bin/sh\necho '{said}' >&2\nexit 1\n".encode()).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert _sandbox.jail([]) == []
    assert said in _sandbox.why_not() and remedy in _sandbox.why_not()


def assign(folder, cells):
    return main(["assign", str(save(folder / "quiz.ipynb", notebook(cells))), "--out", str(folder / "out")])


@pytest.mark.parametrize(
    ("cell", "named"), [("open('pots.txt').close()", "pots.txt"), ("import pot_sizes", "pot_sizes")]
)
def test_assign_refuses_a_set_up_that_needs_a_file(tmp_path, capsys, cell, named):
    save(tmp_path / "pots.txt", b"60")
    save(tmp_path / "pot_sizes.py", b"POT = 60")
    assert assign(tmp_path, [*QUIZ[:3], ("", cell)]) == 2
    said = capsys.readouterr().err
    assert named in said and "empty folder" in said and not (tmp_path / "out").exists()


def test_assign_says_what_a_student_has(tmp_path, capsys):
    save(tmp_path / "count.txt", b"1326")
    heads = "def heads(trials, seed):\n    rng = random.Random(seed)\n"
    heads += "    return sum(rng.random() < 0.5 for _ in range(trials)) / trials"
    cells = [QUIZ[0], ("answer", "with open('count.txt') as file:\n    pairs = int(file.read())"), QUIZ[2]]
    assert (
        assign(tmp_path, [*cells, ("answer", heads), ("key", 'sheet.key_simulation("heads", 0.5, trials=2000)')]) == 0
    )
    said = capsys.readouterr()
    assert all(words in said.out for words in ("numpy 2", "30 s for each cell", "10 times with 2,000 trials"))
    assert '"pairs": run as a submission, your own answer raised FileNotFoundError' in said.err
