"""What a player is playing for."""

from pokerlib.hands import Category

_NAMES = {str(category): category for category in Category} | {
    "one pair": Category.PAIR,
    "two pairs": Category.TWO_PAIR,
}


def wanted(category: Category | str, or_better: bool) -> list[Category]:
    """The categories that count as a success, the lowest first."""
    name = " ".join(str(category).lower().replace("_", " ").split()).removeprefix("a ")
    if name not in _NAMES:
        choices = ", ".join(f'"{known}"' for known in Category)
        raise ValueError(f"{category!r} is not a category: give a pk.Category, or one of {choices}")
    if or_better not in (True, False):
        raise ValueError(f"or_better must be True or False, not {or_better!r}")
    aim = _NAMES[name]
    if or_better:
        return [other for other in Category if other >= aim]
    return [aim]
