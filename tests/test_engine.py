"""What holds for every kernel, and the parts that kernels share."""

import importlib
import inspect
import pkgutil
import subprocess
import sys
import typing
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokerlib import _engine, cli
from pokerlib._engine import bits, combos, suits
from pokerlib._engine.evaluator import evaluate
from pokerlib._engine.hands import _deal_at_random
from pokerlib._engine.kernels import Inner, every_kernel
from scripts.faces import trespasses

WITHOUT_NUMBA = """
import sys
sys.modules["numba"] = sys.modules["llvmlite"] = None
import pokerlib as pk
from poker_companion.book.reference import public_names

assert len(list(public_names())) > 150
assert len(pk.cards("Ah Kd").remaining()) == 50
assert pk.best_hand("2h 5h 9h Jh Kh Kd Kc").category == pk.Category.FLUSH
assert pk.Range("QQ+, AKs").without("Ah").size == 18 and pk.Range.top(0.5) == pk.Range("AA")
assert pk.Dist({1: 1, -1: 3}).mean == -0.5
assert pk.betting.blinds([9, 9, 9]) == [1, 2, 0]
assert pk.betting.settle([5, 5], ["Ah Ad", "Kh Kd"], board="2c 7d 9h Js 3s") == [10, 0]
assert pk.variants.deal("seven-card stud", seed=1)[-1].winners
assert "50.00%" in repr(pk.plots.table({"heads": 0.5}, percent=True))
assert pk.casino.craps.dont_pass().mean * 220 == -3
assert pk.sessions.payoff_table("35: 1\\n-1: 37").mean * 19 == -1
assert 0.46 < pk.equity("AhKh", "QsQd")[0] < 0.47
pk.count_hands()
"""


def test_without_numba_all_that_needs_no_kernel_works():
    done = subprocess.run([sys.executable, "-c", WITHOUT_NUMBA], capture_output=True, text=True)
    assert done.stderr.splitlines()[-1].startswith("ImportError: this calculation needs numba"), done.stderr
    assert "in count_hands" in done.stderr


def test_compile_builds_each_kernel_for_its_declared_signature_alone(capsys):
    assert cli.main(["compile"]) == 0
    assert capsys.readouterr().out.endswith("Done.\n")
    kernels = list(every_kernel())
    assert len({kernel.name for kernel in kernels}) == len(kernels) > 20
    assert [kernel.name for kernel in kernels if not kernel.dispatcher.signatures] == []
    with pytest.raises(TypeError, match="No matching definition"):
        _deal_at_random(np.zeros(3, np.int32), 5, 1, np.uint64(0))


def mentions_any(kind):
    """Whether `Any` stands for a whole value. In `np.integer[Any]` it is only the width."""
    if typing.get_origin(kind) is np.integer:
        return False
    if isinstance(kind, type) and issubclass(kind, tuple):
        return any(map(mentions_any, typing.get_type_hints(kind).values()))
    return kind is typing.Any or any(map(mentions_any, typing.get_args(kind)))


def test_every_compiled_function_has_real_types():
    modules = [
        importlib.import_module(found.name) for found in pkgutil.iter_modules(_engine.__path__, "pokerlib._engine.")
    ]
    compiled = {value for module in modules for value in vars(module).values() if isinstance(value, Inner)}
    assert len(compiled) > 60
    for each in compiled:
        declared = typing.get_type_hints(each.function)
        assert list(declared) == [*inspect.signature(each.function).parameters, "return"], each.name
        assert not any(map(mentions_any, declared.values())), each.name


def test_python_cannot_call_an_inner_function():
    with pytest.raises(TypeError, match="evaluator.evaluate.*@kernel"):
        evaluate(None, 0, 0)


@pytest.fixture(scope="module")
def compiled_bits():
    import numba

    assert evaluate.dispatcher  # Registers the instructions.

    @numba.njit
    def each(word, pairs, codes):
        return bits.popcount(word), bits.lowest_bit(word), bits.sum_of_pairs(pairs, codes, 1, (0, 0, 0))

    return each


@given(word=st.integers(1, 2**64 - 1), codes=st.lists(st.integers(0, 9), min_size=4, max_size=6))
def test_the_instructions_mean_what_python_says(compiled_bits, word, codes):
    arguments = np.uint64(word), np.arange(20, dtype=np.uint64).reshape(10, 2) ** 7, np.array(codes, np.uint8)
    assert compiled_bits(*arguments) == compiled_bits.py_func(*arguments)


def renamings(cards):
    return {frozenset(4 * (card // 4) + names[card % 4] for card in cards) for names in permutations(range(4))}


def test_the_index_of_combinations():
    for place, (low, high) in enumerate(combinations(range(52), 2)):
        assert combos.COMBO_OF[low, high] == combos.COMBO_OF[high, low] == place
        assert np.flatnonzero(combos.HOLDS[:, place]).tolist() == [low, high]
        assert {frozenset(pair) for pair in combos.COMBOS[suits.COMBO_AS[:, place]].tolist()} == renamings([low, high])


def test_each_flop_is_its_pattern_renamed():
    flops = suits.flops()
    assert (len(flops.cards), len(flops.patterns)) == (22_100, 1_755)
    renamed = np.sort(suits.CARD_AS[flops.renaming[:, None], flops.cards])[:, ::-1]
    assert (renamed == flops.patterns[flops.pattern_of]).all()
    assert (np.bincount(flops.pattern_of) * flops.unchanged.sum(axis=0) == 24).all()


def test_the_distinct_fives_stand_for_every_hand_once():
    cards, copies = suits.distinct_fives()
    assert (len(cards), copies.sum()) == (134_459, 2_598_960)
    listed = {frozenset(row) for row in cards.tolist()}
    for row, count in zip(cards[::97].tolist(), copies[::97], strict=True):
        assert len(renamings(row)) == count
        assert len(renamings(row) & listed) == 1


@pytest.mark.parametrize(
    ("importer", "name", "expected"),
    [
        ("pokerlib.stud._equity", "pokerlib.showdown._result.Showdown", True),
        ("pokerlib.ranges._reader", "pokerlib.deck._CARD", True),
        ("pokerlib.plots.draw", "pokerlib.plots._charts._FEW_POINTS", True),
        ("pokerlib.hands.lookup", "pokerlib._engine._cache.KernelCache", True),
        ("pokerlib.plots.draw", "pokerlib.plots._charts.lines", False),
        ("pokerlib.hands.lookup", "pokerlib._engine.evaluator.evaluate", False),
        ("poker_companion.cli._compile", "pokerlib.__version__", False),
    ],
)
def test_the_contract_on_faces(importer, name, expected):
    assert trespasses(importer, name) is expected
