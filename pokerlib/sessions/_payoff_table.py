"""A payoff table as it is typed, or pasted from a spreadsheet.

Lines that each hold two plain numbers are a payoff and its chance, whatever parts them. Anything else is read as a
sheet: it is cut into cells, the headings and the two columns are found, and the rest is checked or passed over.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from pokerlib.common.display import in_words
from pokerlib.common.typed import read_number
from pokerlib.dist import Dist
from pokerlib.sessions.lattice import game_of

_MOST_CHARACTERS = 100_000
_ROUNDING = Fraction(1, 1000)
_EXAMPLE = 'write a payoff and its chance on each line, such as "35: 1/38" and "-1: 37/38"'

_TIDY = str.maketrans("−–—\u00a0", "--- ", "\ufeff\u200b{}")
_DIGIT = re.compile(r"\d")
_PLAIN_NUMBER = re.compile(
    r"""[-+]? (
        \d+ / 0*[1-9]\d*                                          # a fraction
        | ( [1-9]\d{0,2} (,\d{3})+ | 0 | [1-9]\d* | (?=\.\d) )    # or a whole part, perhaps in thousands,
          (\.\d*)? ([eE][-+]?\d\d?)?                              # with decimals and an exponent
    ) %?""",
    re.VERBOSE,
)

# A hard separator seldom stands inside a cell, and a soft one often does. In each list the likeliest comes first.
_HARD_SEPARATORS = ("\t", "|", ";")
_SOFT_SEPARATORS = (":", "=", "  ", " ", ",")
_LONGEST_NUMBER = 100
_PAYOFF_HEADING = re.compile(r"\b(pay|net\b|prize|win(s|nings)?\b|profit|gain|amount|value|award)", re.I)
_CHANCE_HEADING = re.compile(
    r"\b(ways?\b|comb(in|o)|permut|counts?\b|freq|weight|prob|chance|likel|percent|p$|(1|one) in\b)|%", re.I
)
_NOT_WAYS_HEADING = re.compile(r"%|percent|\bodds\b", re.I)
_HEADING = re.compile(f"{_CHANCE_HEADING.pattern}|{_NOT_WAYS_HEADING.pattern}", re.I)
_WORKED_OUT_HEADING = re.compile(r"\b(return|contrib|expect|cumul|variance|ev\b|rtp\b|edge)|[×*·]|\sx\s", re.I)
# "Total of 7" and "Total odd" are bets, so only these words may follow.
_TOTAL_LABEL = re.compile(
    r"(grand )?(totals?|sum|summe|gesamt|totale)( (ways|hands|outcomes|combinations|probability|\(.*\)))?:?", re.I
)
_SUMMARY_LABEL = re.compile(r"\b(total|expected|ev|edge|return|rtp|mean|average|variance|deviation)\b", re.I)

_CURRENCY_NAME = re.compile(r"\b(US|CA|AU?|NZ|HK|C|R)\$|(?<![a-z])(USD|EUR|GBP|CAD|AUD|CHF|JPY|kr|zł)(?![a-z])", re.I)
_ODDS = re.compile(r"(?P<won>.+?)(?P<word>to|for|:)(?P<staked>.+)", re.I)
_DOTTED_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}((\.\d{3}){2,}|\.\d{3}(?=,\d))(?![\d.])")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])0,\d|\d,(\d{1,2}|\d{4,})(?![\d,])|\.\d{3},\d")
_THOUSANDS_OR_DECIMALS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?P<mark>[.,])\d{3}(?![\d.,eE])")


class _Entry(NamedTuple):
    payoff: Fraction
    chance: Fraction
    may_be_ways: bool
    line: str


def payoff_table(text: str) -> Dist[Any]:
    """A game from text with a payoff and its chance on each line, typed or pasted from a spreadsheet.

    Chances are whole numbers of ways, or else decimals, fractions or percentages that add up to 1. A total within
    0.001 of that is scaled to 1. ``#`` with a space after it starts a comment.

    A title, headings, labels and a Total row may stand round the numbers. The payoff comes before its chance, unless
    headings such as "Pays" and "Ways" or "Probability" pick the columns out. A payoff may be written as ``35 to 1``,
    ``-1,50 €`` or ``($1.00)``. A table that could be read in two ways is refused.

    >>> payoff_table("35: 1/38\\n-1: 37/38").mean
    Fraction(-1, 19)
    >>> payoff_table("Result;Pays;Ways\\nWin;35 to 1;1\\nLose;($1.00);37\\nTotal;;38").mean
    Fraction(-1, 19)
    """
    if not isinstance(text, str) or len(text) > _MOST_CHARACTERS:
        raise ValueError(f"a payoff table is text of up to {_MOST_CHARACTERS:,} characters: {_EXAMPLE}")
    lines = text.translate(_TIDY).splitlines()
    pairs = _plain_pairs(lines)
    headings = [line for line in lines if _HEADING.search(line) and not _DIGIT.search(line)]
    if pairs and not any(map(_changes_the_reading, headings)):
        try:
            return _game(pairs)
        except ValueError:
            if not headings:  # They may say that the chances are in percent.
                raise
    return _game(_Sheet(_rows(lines)).entries())


def _game(entries: list[_Entry]) -> Dist[Any]:
    for entry in entries:
        if entry.chance < 0:
            raise ValueError(f'the chance in "{entry.line}" is negative: put the payoff first and its chance second')
    total = sum((entry.chance for entry in entries), Fraction(0))
    if not all(entry.may_be_ways for entry in entries) and abs(total - 1) > _ROUNDING:
        mend = "write % after each" if abs(total / 100 - 1) <= _ROUNDING else "add the missing payoff"
        raise ValueError(f"the chances add up to {float(total):g}, not 1: {mend}, or count whole ways")
    return game_of((entry.payoff, entry.chance) for entry in entries)


def _not_two_numbers(line: str) -> ValueError:
    return ValueError(f'"{line[:60]}" is not two numbers: {_EXAMPLE}')


# Two plain numbers on each line


def _plain_pairs(lines: list[str]) -> list[_Entry]:
    """Empty, unless every line with a digit is a pair, or several pairs as in a dict."""
    entries = []
    for line in lines:
        line = re.sub('["$£€]', "", line).partition("# ")[0]  # Not "#" alone: a spreadsheet writes #N/A.
        line = re.sub(r"(?<=\d) %", "%", line)
        holds_several = len(re.findall("[:=]", line)) > 1
        for pair in re.split(r";|,\s+", line) if holds_several else [line]:
            if not _DIGIT.search(pair):
                continue
            fields = _fields(pair.strip())
            if len(fields) != 2 or not all(map(_is_plain, fields)):
                return []
            payoff, chance = map(read_number, fields)
            entries.append(_Entry(payoff, chance, chance.denominator == 1 and "%" not in fields[1], pair.strip()))
    return entries


def _is_plain(field: str) -> bool:
    return len(field) < _LONGEST_NUMBER // 2 and bool(_PLAIN_NUMBER.fullmatch(field))


def _fields(pair: str) -> list[str]:
    fields = re.findall(r"[^\s:=;|]+", pair.replace(", ", " ").rstrip(","))
    if len(fields) != 1 or len(fields[0]) >= _LONGEST_NUMBER:
        return fields
    # With commas alone, "1,000,1" is clear enough, but "1,000,100" could be read two ways.
    parts = fields[0].split(",")
    cuts = [[",".join(parts[:at]), ",".join(parts[at:])] for at in range(1, min(len(parts), 9))]
    readings = [cut for cut in cuts if all(map(_is_plain, cut))]
    return readings[0] if len(readings) == 1 else fields


def _changes_the_reading(headings: str) -> bool:
    """Whether two headings say that the chance comes first, or that its whole numbers are not ways."""
    cells = [cell.strip() for cell in re.split(r"[\t|;:,]|  ", headings) if cell.strip()]
    if len(cells) == 1 and all(map(_role, headings.split())):  # Otherwise it may be a title: "Probability table".
        cells = headings.split()
    if len(cells) != 2:
        return False
    first, second = cells
    is_reversed = _role(first) == "chance" and _role(second) != "chance"
    return is_reversed or (_role(first) == "payoff" and _NOT_WAYS_HEADING.search(second) is not None)


# The cells of a sheet


def _number(cell: str) -> Fraction | None:
    """What a cell holds, in any of a spreadsheet's formats for numbers and money, or None if that is no number."""
    text = _CURRENCY_NAME.sub("$", cell)
    # Unicode's category Sc is the currency signs. An apostrophe parts Swiss thousands.
    bare = "".join(mark for mark in text if unicodedata.category(mark) != "Sc" and mark not in "'’\"").strip()
    if bare == "-" and text != "-":
        return Fraction(0)  # The accounting format shows nothing as "$ -".
    if bare.startswith("(") and bare.endswith(")"):
        bare = f"-{bare[1:-1]}"
    elif bare.endswith("-"):
        bare = f"-{bare[:-1]}"
    if re.match(r"0\d|,", bare) or bare.endswith(","):
        return None  # A piece of a number that was cut at its thousands.
    bare = _DOTTED_THOUSANDS.sub(lambda digits: digits[0].replace(".", ""), bare)
    if bare.endswith("%"):
        bare = bare.replace(",", ".")  # No chance runs to thousands of percent.
    try:
        return read_number(bare)
    except ValueError:
        return None


def _payoff(cell: str) -> Fraction | None:
    """A number, or odds: "3 to 2" and "3:2" win 1.5, and "5 for 1" wins 4, since it includes the stake."""
    odds = _ODDS.fullmatch(cell)
    if not odds:
        return _number(cell)
    won, staked = _number(odds["won"].rstrip("- ")), _number(odds["staked"].lstrip("- "))
    if won is None or not staked:
        return None
    return won / staked - 1 if odds["word"].lower() == "for" else won / staked


def _holds_number(cell: str) -> bool:
    could_be_one = len(cell) < _LONGEST_NUMBER and re.search(r"[\d-]", cell) is not None
    return could_be_one and _payoff(cell) is not None


def _role(heading: str) -> str | None:
    if _WORKED_OUT_HEADING.search(heading):
        return "worked out"
    if _CHANCE_HEADING.search(heading):
        return "chance"
    if _PAYOFF_HEADING.search(heading):
        return "payoff"
    return None


# The rows of a sheet


class _Row:
    def __init__(self, cells: list[str], separator: str) -> None:
        self.separator = separator
        self.line = " ".join(separator.join(cells).split())
        self.cells = [" ".join(cell.replace("**", "").split()) for cell in cells]  # Markdown's bold.
        self.filled = [cell for cell in self.cells if cell]
        #: The columns that hold numbers.
        self.numbers = [column for column, cell in enumerate(self.cells) if _holds_number(cell)]
        self.is_total = any(_TOTAL_LABEL.fullmatch(cell) for cell in self.filled)
        self.is_data = len(self.numbers) >= 2 and not self.is_total

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def has_words(self) -> bool:
        return any(mark.isalpha() for mark in self.line)

    @property
    def could_be_headings(self) -> bool:
        starts_with_a_number = any(re.match(r"\W*\d+(?!\d| (in|coins?)\b)", cell) for cell in self.filled)
        return len(self.filled) >= 2 and self.has_words and not self.numbers and not starts_with_a_number


def _rows(lines: list[str]) -> list[_Row]:
    """The lines in cells, by the separator that gives the most rows of numbers."""
    lines = [_without_comment(line) for line in lines]
    for separators in _HARD_SEPARATORS, _SOFT_SEPARATORS:
        rows = max((_cut(lines, separator) for separator in separators), key=_rows_of_numbers)
        if _rows_of_numbers(rows):
            break
    return rows


def _rows_of_numbers(rows: list[_Row]) -> int:
    return sum(row.is_data for row in rows)


def _without_comment(line: str) -> str:
    """A heading such as "# of ways" and a label such as "Bet # 1" start no comment."""
    before = line.partition("# ")[0]
    if not before.strip() or len(re.findall(r"\d+", before)) >= 2:
        return before
    return line


def _cut(lines: list[str], separator: str) -> list[_Row]:
    if separator == "  ":
        table = [re.split(r"\s{2,}", line.strip()) for line in lines]
    elif separator == " ":
        table = [_cut_at_spaces(line) for line in lines]
    else:
        source = "\n".join(lines)
        reader = csv.reader(io.StringIO(source), delimiter=separator, skipinitialspace=separator == ",", strict=True)
        try:
            table = list(reader)
        except csv.Error:  # The quotation marks are part of the text.
            table = [line.split(separator) for line in lines]
    return [_Row(cells, separator) for cells in table]


def _cut_at_spaces(line: str) -> list[str]:
    """A label of any number of words, then the numbers that end the line. Headings are a word each."""
    if not _DIGIT.search(line):
        return line.split()
    if "\t" in line.strip():
        return [line]
    # "35 to 1", "1 in 38" and "25 %" are one word each.
    words = re.findall(r"\S+(?: (?:to|for|in) \d\S*| [%€])?", line)
    numbers: list[str] = []
    while words and _holds_number(words[-1]):
        numbers.insert(0, words.pop())
    label = " ".join(words)
    if label.endswith(",") or re.fullmatch(r"[\d\W]+", label):
        return [line]  # What is left is no label, so spaces do not part this line.
    return [label, *numbers]


# The columns of a sheet


@dataclass(frozen=True)
class _Chances:
    """One column of chances."""

    column: int
    values: list[Fraction]
    may_be_ways: bool


class _Sheet:
    def __init__(self, rows: list[_Row]) -> None:
        self.rows = rows
        self.data = [row for row in rows if row.is_data]
        if not self.data:
            with_digits = [row for row in rows if _DIGIT.search(row.line)]
            if not with_digits:
                raise ValueError(f"there are no payoffs: {_EXAMPLE}")
            raise _not_two_numbers(max(with_digits, key=lambda row: len(row.numbers)).line)
        above = [row for row in rows[: rows.index(self.data[0])] if row.could_be_headings]
        named = [row for row in above if "chance" in map(_role, row.cells)]
        self.headings = (named or above or [_Row([], "")])[-1]
        if self.headings.separator in (" ", "  "):
            self._line_up_headings()
        self.dots_part_thousands = any(_DOTTED_THOUSANDS.search(cell) for cell in self._number_cells())
        self.decimal_comma = next((cell for cell in self._number_cells() if _DECIMAL_COMMA.search(cell)), None)

    def entries(self) -> list[_Entry]:
        self._check_shape()
        payoff_column, chance_columns = self._columns()
        self._check_other_rows(payoff_column, chance_columns)
        # Ways are exact, where probabilities have been rounded.
        columns = sorted(map(self._chances, chance_columns), key=lambda column: not column.may_be_ways)
        chances = columns[0]
        for other in columns[1:]:
            self._check_agreement(chances, other)
        self._check_totals(chances)
        entries = [
            _Entry(self._payoff(row, payoff_column), chance, chances.may_be_ways, row.line)
            for row, chance in zip(self.data, chances.values, strict=True)
        ]
        _check_the_last_is_no_total(entries)
        return entries

    def _line_up_headings(self) -> None:
        """Spaces leave no empty cell over a column of labels, and they cut a heading of several words."""
        missing = len(self.data[0].cells) - len(self.headings.cells)
        if missing == 1:
            self.headings.cells.insert(0, "")
        elif missing != 0:
            self.headings = _Row([], "")

    def _number_cells(self) -> Iterator[str]:
        return (row[column] for row in self.data for column in row.numbers)

    def _name(self, column: int) -> str:
        """A column as a message names it."""
        if self.headings[column]:
            return f'"{self.headings[column]}"'
        return str(column + 1)

    def _check_shape(self) -> None:
        labels = {_role(row[0]) for row in self.data if not _DIGIT.search(row[0])}
        if {"payoff", "chance"} <= labels and "chance" not in map(_role, self.headings.cells):
            raise ValueError("this table runs across the page: transpose it, so that each payoff has a line")
        shortest = min(self.data, key=lambda row: len(row.cells))
        for row in self.data:
            strays = set(range(row.numbers[0], len(row.cells))) - set(row.numbers)
            has_a_stray = any(_DIGIT.search(row[column]) and not self.headings[column] for column in strays)
            # A soft separator may stand inside a number, and then the line has a cell too many.
            has_too_many = row.separator in _SOFT_SEPARATORS and row.numbers[-1] >= len(shortest.cells)
            is_past_the_headings = row.separator == "," and 0 < len(self.headings.cells) <= row.numbers[-1]
            if has_a_stray or has_too_many or is_past_the_headings:
                raise ValueError(
                    f'"{row.line[:60]}" has more cells than expected, so it is ambiguous: '
                    "give each payoff a line, and part the columns with tabs or semicolons"
                )

    def _columns(self) -> tuple[int, list[int]]:
        """The column of payoffs, and those of chances."""
        numeric = sorted({column for row in self.data for column in row.numbers})
        roles = [_role(self.headings[column]) for column in range(max(len(self.headings.cells), numeric[-1] + 1))]
        payoffs = [column for column in numeric if roles[column] == "payoff"]
        chances = [column for column in numeric if roles[column] == "chance"]
        unnamed = [column for column in numeric if roles[column] is None]
        if not payoffs and "payoff" in roles and any(_DIGIT.search(row[roles.index("payoff")]) for row in self.data):
            payoffs = [roles.index("payoff")]  # Its cells cannot be read, and reading them will say so.
        if not payoffs and chances:
            payoffs = unnamed
        elif not payoffs and len(unnamed) in (2, 3):
            payoffs, chances = unnamed[:1], unnamed[1:]
        elif len(payoffs) == 1 and not chances:
            chances = [column for column in unnamed if column > payoffs[0]]
        if len(payoffs) != 1 or not chances:
            raise self._ambiguous(numeric)
        return payoffs[0], chances

    def _ambiguous(self, columns: list[int]) -> ValueError:
        return ValueError(
            f'in "{self.data[0].line[:60]}", the columns {in_words(map(self._name, columns[:6]))} are ambiguous: '
            'head just one of them "Payoff" and one "Ways" or "Probability", or delete the others'
        )

    def _check_other_rows(self, payoff_column: int, chance_columns: list[int]) -> None:
        """Titles, notes and totals are passed over, but never a line that may have been meant as a payoff."""
        columns = [payoff_column, *chance_columns]
        first, last = self.rows.index(self.data[0]), self.rows.index(self.data[-1])
        top = self.rows.index(self.headings) + 1 if self.headings.filled else 0
        among_notes = False
        for at, row in enumerate(self.rows[top:], top):
            if at > last and (row.is_total or not row.filled):
                among_notes = True
            if first < at < last and row.filled and row.filled == self.headings.filled:
                raise ValueError(f'the headings "{row.line[:60]}" come twice: give one table, with one row of them')
            if row.is_data or self._is_total(row, chance_columns) or not _DIGIT.search(row.line):
                continue

            reaches_the_columns = any(_DIGIT.search(row[column]) for column in columns)
            if len(row.filled) > 1:
                is_a_summary = at > last and _SUMMARY_LABEL.search(row.filled[0]) is not None
                is_harmless = is_a_summary or not reaches_the_columns
            elif _rows_of_numbers(_rows(row.filled)):
                is_harmless = False  # It is a payoff and its chance, parted in another way.
            elif row.has_words:
                ends_in_a_number = re.search(r"\d\W*$", row.line) is not None
                is_harmless = at < first or among_notes or not ends_in_a_number
            else:
                is_harmless = at < first and not reaches_the_columns
            if not is_harmless:
                raise _not_two_numbers(row.line)

    def _is_total(self, row: _Row, chance_columns: list[int]) -> bool:
        """A total may have no label, if it is the last line and holds nothing but chances."""
        if row.is_total:
            return True
        only_chances = len(row.filled) == 1 and bool(row.numbers) and row.numbers[0] in chance_columns
        return only_chances and row is next(row for row in reversed(self.rows) if row.filled)

    def _cell(self, row: _Row, column: int) -> str:
        """A cell, with "1.000" settled as a thousand or as one."""
        cell = row[column]
        doubtful = _THOUSANDS_OR_DECIMALS.search(cell)
        if not doubtful or "%" in cell:
            return cell
        if self.dots_part_thousands:
            return cell.replace(".", "").replace(",", ".")
        if self.decimal_comma:
            raise ValueError(
                f'"{cell}" is ambiguous beside the decimal comma of "{self.decimal_comma}": write '
                f"{doubtful[0].replace(doubtful['mark'], '')} for thousands, or add a 0 to the decimals"
            )
        return cell

    def _payoff(self, row: _Row, column: int) -> Fraction:
        heading = self.headings[column]
        if re.search(r"\bfor (1|one)\b", heading, re.I) and not _ODDS.fullmatch(row[column]):
            raise ValueError(
                f'"{heading}" includes the stake, so its losses are ambiguous: '
                'take the stake off each payoff, and head the column "Net"'
            )
        payoff = _payoff(self._cell(row, column))
        if payoff is None:
            raise ValueError(
                f'"{row[column][:60]}" in "{row.line[:60]}" is not a payoff: write the net win, such as 35, 0 or -1'
            )
        return payoff

    def _chances(self, column: int) -> _Chances:
        heading = self.headings[column].lower()
        values = [self._chance(row, column) for row in self.data]
        if re.search("%|percent", heading) and sum(values) > 1 + _ROUNDING:
            values = [value / 100 for value in values]
        all_whole = all(value.denominator == 1 for value in values)
        in_percent = any("%" in row[column] for row in self.data)
        are_probabilities = in_percent or bool(re.search(r"prob|odds|percent|%|\bin\b", heading))
        return _Chances(column, values, all_whole and not are_probabilities)

    def _chance(self, row: _Row, column: int) -> Fraction:
        chance = _number(self._cell(row, column))
        if chance is None:
            raise ValueError(
                f'"{row[column][:60]}" in "{row.line[:60]}" is not a chance: write a number of ways, '
                "or a probability such as 1/38"
            )
        if chance >= 1 and re.search(r"\b(1|one) in\b", self.headings[column], re.I):
            return 1 / chance
        return chance

    def _check_agreement(self, chances: _Chances, other: _Chances) -> None:
        is_named = _role(self.headings[other.column]) == "chance"
        if other.may_be_ways and not is_named:
            raise self._ambiguous(self.data[0].numbers)
        total = sum(chances.values) or 1
        other_total = sum(other.values) if other.may_be_ways else 1
        for row, chance, stated in zip(self.data, chances.values, other.values, strict=True):
            allowed = 0 if other.may_be_ways else _ROUNDING + _last_digit(row[other.column]) / 2
            if abs(chance / total * other_total - stated) > allowed:
                if not is_named:
                    raise self._ambiguous(row.numbers)
                raise ValueError(
                    f"the columns {self._name(chances.column)} and {self._name(other.column)} disagree in "
                    f'"{row.line[:60]}", so the table is ambiguous: add any missing line, or delete one of the two'
                )

    def _check_totals(self, chances: _Chances) -> None:
        found = sum(chances.values)
        for row in self.rows[self.rows.index(self.data[0]) :]:
            if chances.may_be_ways and self._is_total(row, [chances.column]) and chances.column in row.numbers:
                stated = self._chance(row, chances.column)
                if stated != found:
                    raise ValueError(
                        f'the ways add up to {found}, but the total in "{row.line[:60]}" is {stated}: '
                        "add the missing payoff, or mend the total"
                    )


def _check_the_last_is_no_total(entries: list[_Entry]) -> None:
    *others, last = entries
    sums = sum(entry.payoff for entry in others), sum(entry.chance for entry in others)
    if len(others) >= 2 and (last.payoff, last.chance) == sums:
        raise ValueError(
            f'"{last.line[:60]}" is the sum of the lines above, so it is ambiguous: '
            'label it "Total", or move it to the top if it is a payoff'
        )


def _last_digit(cell: str) -> Fraction:
    """What a 1 in the last place of a rounded probability is worth. A fraction is not rounded."""
    if re.search("/|in|e", cell, re.I):
        return Fraction(0)
    decimals = re.search(r"[.,](\d+)", cell)
    places = len(decimals[1]) if decimals else 0
    if "%" in cell or not decimals:
        places += 2
    return Fraction(1, 10**places)
