"""The one reader of a number as a person types it."""

import re
import unicodedata
from fractions import Fraction

_DASHES_AND_CURRENCIES = str.maketrans("−–—⁄", "---/", "$£€_")
_RAISED = re.compile("[¼-¾⅐-⅞¹²³⁰-⁹]")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])")
# Its length and its exponent are bounded, so that it is quick to read and a float can hold it.
_DECIMAL = r"[-+]?(?:\d{1,100}\.?\d{0,100}|\.\d{1,100})(?:e-\d{1,3}|e\+?0?\d{1,2})?"
_NUMBER = re.compile(rf"(?P<top>{_DECIMAL})(?:(?:/|in)(?P<bottom>{_DECIMAL}))?(?P<percent>%?)")
# Digits may be spaced in threes, as in "2 598 960" or "0.000 154". Any other space between them parts two numbers.
_TWO_NUMBERS = re.compile(r"\d\s+(?!\d{3}(?!\d))[\d.]")


def read_number(text: str, *, commas: bool = True) -> Fraction:
    """A decimal, a fraction or a percentage, exactly. Anything else raises a ValueError.

    A comma before three digits parts thousands, and any other is a decimal comma. Where a comma could as well part
    two numbers, refuse both with `commas=False`.

    >>> [str(read_number(text)) for text in ("2/3", "12,5 %", "1 in 694", "2,598,960", "−$1.50")]
    ['2/3', '1/8', '1/694', '2598960', '-3/2']
    """
    # Left to be normalised, "1½" would become 11/2, and "2²" would become 22.
    spaced = _RAISED.sub(r" \g<0>", text)
    tidy = unicodedata.normalize("NFKC", spaced).translate(_DASHES_AND_CURRENCIES).lower()
    digits = re.sub(r"\s", "", tidy)
    if commas:
        digits = _THOUSANDS.sub(lambda groups: groups[0].replace(",", ""), digits).replace(",", ".")
    found = _NUMBER.fullmatch(digits)
    if not found or _TWO_NUMBERS.search(tidy):
        raise ValueError(f'"{text[:60]}" is not a number: write one such as 0.25, 1/4 or 25%')
    value = Fraction(found["top"])
    if found["bottom"]:
        bottom = Fraction(found["bottom"])
        if bottom == 0:
            raise ValueError(f'"{text[:60]}" is not a number, as it divides by 0')
        value /= bottom
    return value / 100 if found["percent"] else value
