"""Spot files, solution files, the command, and the stored flop."""

import hashlib
import json

import numpy as np
import pytest

import pokerlib as pk
from pokerlib import formats
from pokerlib.cli import main
from pokerlib.solver import Spot, _engine, solve
from pokerlib.solver._boards import places

TEXT = """# A turn, café style
board = "Th 9h 5c 2c"
oop = "55, KTs, QJs, A3s:0.5"
ip = ["AA", "JJ", "KQs", "87s"]
pot = 20
stack = 100
bets = { turn = ["3/4"], river = [0.5, "all-in"] }
raises = [1]

[locks."bet 15"]
fold = "KQs"
"""
SPOT = Spot(
    "Th 9h 5c 2c", "55,KTs,QJs,A3s:0.5", "AA,JJ,KQs,87s", pot=20, stack=100,
    bets={"turn": [0.75], "river": [0.5, "all-in"]}, raises=[1], locks={"bet": {"fold": "KQs"}},
)  # fmt: skip


@pytest.fixture
def toml(tmp_path):
    path = tmp_path / "spot.toml"
    path.write_text(TEXT, "utf-8")
    return path


@pytest.fixture(scope="module")
def solution():
    return solve(SPOT)


@pytest.mark.parametrize(
    "raw",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace('"Th 9h 5c 2c"', "“10♥ 9♥ 5♣ 2♣”").replace(" = ", "\u00a0= ").encode(),
    ],
    ids=["plain", "mark", "utf-16", "windows", "crlf", "cr", "pasted"],
)
def test_a_spot_reads_the_same_however_it_was_saved(toml, raw):
    toml.write_bytes(raw)
    assert formats.read_spot(toml) == SPOT


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("stack", "stak", '"stak" is not a key.*"stack"'),
        ("pot = 20", "", "add pot"),
        ("pot = 20", 'pot = "twenty"', "pot.*twenty"),
        ("pot = 20", "pot = 20,5", "not valid TOML in 'pot = 20,5'"),
        ("pot = 20", "pot = 20\nversion = 2", "version 2.*upgrade"),
        ("turn =", "trun =", 'bets has the key "trun"'),
        ("A3s", "A1s", "oop range.*A1s"),
        ('"Th 9h 5c 2c"', "1979-05-27", "board"),
        ("raises = [1]", "[raises]\nturn = [1]\nmax_raises = 1", r'"max_raises" comes under \[raises\]'),
        ("fold =", "flod =", "flod.*choose from"),
    ],
)
def test_a_fault_in_a_spot_is_named(toml, old, new, message):
    toml.write_text(TEXT.replace(old, new), "utf-8")
    with pytest.raises(ValueError, match=f"spot.toml: .*{message}"):
        formats.read_spot(toml)


def test_a_solution_reads_back_the_same(tmp_path, solution):
    assert formats.save_solution(solution, tmp_path / "all") == "river"
    again = formats.load_solution(tmp_path / "all")
    assert (again.spot, again.ev, again.history) == (SPOT, solution.ev, solution.history)
    line = "check, check, 3s, bet 10"
    assert again.at(line).values("JJ") == solution.at(line).values("JJ")

    formats.save_solution(again, tmp_path / "turn", through="turn")
    short = formats.load_solution(tmp_path / "turn")
    assert short.at("check").frequencies() == solution.at("check").frequencies()
    assert short.at("check, check, 3s").spot() == solution.at("check, check, 3s").spot()
    with pytest.raises(ValueError, match="only through the turn"):
        short.at(line)
    with pytest.raises(ValueError, match="through must be turn here"):
        formats.save_solution(short, tmp_path / "turn", through="river")


def test_the_layout_of_version_1_does_not_change():
    """If this fails, old files would be misread: raise the version."""
    tree, digest = SPOT._tree, hashlib.sha256()
    for board in SPOT._boards.all:
        for point in (point for points in tree.streets[len(board.cards) - 3] for point in points if point.actions):
            digest.update(
                repr([board.cards, point.actions, *(part.tolist() for part in places(board, point))]).encode()
            )
    assert digest.hexdigest()[:16] == "18f06234d59d79f0"


def edited(header, **changes):
    return np.frombuffer(json.dumps(json.loads(header.tobytes()) | changes).encode(), np.uint8)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("header", lambda header: edited(header, version=2), "version 2.*upgrade"),
        ("header", lambda header: edited(header, history=[]), "damaged"),
        ("header", lambda header: edited(header, through="turn"), "does not fit"),
        ("strategy", lambda array: array[:-8], "does not fit"),
        ("strategy", lambda array: array.astype(object), "does not fit"),
        ("values", lambda array: array * np.float32("nan"), "damaged"),
    ],
)
def test_a_newer_or_altered_solution_is_refused(tmp_path, solution, name, change, message):
    path = tmp_path / "file.npz"
    formats.save_solution(solution, path)
    with np.load(path, allow_pickle=False) as file:
        arrays = dict(file)
    np.savez(path, **arrays | {name: change(arrays[name])})
    with pytest.raises(ValueError, match=message):
        formats.load_solution(path)


def test_a_cut_or_foreign_file_is_refused(tmp_path):
    whole = formats.EXAMPLE_SOLUTION.read_bytes()
    for raw in (b"", TEXT.encode(), whole[:-200], whole[:9000] + bytes(8) + whole[9008:]):
        (tmp_path / "file").write_bytes(raw)
        with pytest.raises(ValueError, match="not a solution, or is damaged"):
            formats.load_solution(tmp_path / "file")


def test_the_command_solves_and_saves(toml, capsys, solution):
    out = toml.parent / "new" / "turn.solution"
    for _ in ("a new file", "over the last one"):
        assert main(["solve", str(toml), "--out", str(out), "--target", "0.5%"]) == 0
    assert formats.load_solution(out).ev == solution.ev
    assert "Saved through the river" in capsys.readouterr().out
    assert list(out.parent.iterdir()) == [out]


def test_the_command_saves_after_an_interrupt(toml, monkeypatch):
    iterate = _engine.Engine.iterate

    def five_times(engine):
        if engine.iterations == 5:
            raise KeyboardInterrupt
        iterate(engine)

    monkeypatch.setattr(_engine.Engine, "iterate", five_times)
    assert main(["solve", str(toml), "--out", str(toml.parent / "out")]) == 130
    assert formats.load_solution(toml.parent / "out").iterations == 5


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--out", "spot.toml"], "left alone"), (["--out", "."], "is a folder"),
     (["--out", "x", "--memory", "1e-5"], "Trim"), (["--out", "x", "--through", "flop"], "turn or river")],
)  # fmt: skip
def test_the_command_refuses_before_solving(toml, monkeypatch, capsys, options, message):
    monkeypatch.chdir(toml.parent)
    assert main(["solve", "spot.toml", *options]) == 2
    assert message in capsys.readouterr().err
    assert list(toml.parent.iterdir()) == [toml] and toml.read_text("utf-8") == TEXT


def test_the_stored_flop_is_the_shipped_spot():
    stored = formats.load_solution(formats.EXAMPLE_SOLUTION)
    assert stored.spot == formats.read_spot(formats.EXAMPLE_SPOT)
    assert formats.EXAMPLE_SOLUTION.stat().st_size < 1e6 and stored.spot.memory < 8e9
    assert stored.exploitability <= 0.005
    assert stored.at().value() == pytest.approx(stored.ev[0], abs=1e-3)


def test_the_stored_flop_agrees_with_a_branch_solved_again():
    """Solve every turn after a raise, a re-raise and a call, and compare with the stored value of that call."""
    node = formats.load_solution(formats.EXAMPLE_SOLUTION).at("check, bet 6, raise to 27, raise")
    called = node.after("call")
    apart = ~(pk.ranges.COMBOS[:, None, :, None] == pk.ranges.COMBOS[None, :, None, :]).any(axis=(2, 3))
    # Spades and diamonds are interchangeable on this flop.
    turns = [called.after(card) for card in called.cards if card.suit != "s"]
    chances = [(1 + (t.board[-1].suit == "d")) * t.ranges[0].weights @ apart @ t.ranges[1].weights for t in turns]
    again = np.average([solve(turn.spot(), 0.003).ev[0] for turn in turns], weights=chances)
    to_call = called.pot - node.pot
    assert node.values(node.strategy["call"])["call"] == pytest.approx(again - to_call, abs=0.01 * called.pot)
