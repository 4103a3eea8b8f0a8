"""A dict that cannot be changed and that pickles, as `types.MappingProxyType` does not."""

from collections.abc import ItemsView, Iterator, KeysView, Mapping, ValuesView
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class FrozenDict(Mapping[Key, Value]):
    """`|` and `copy` give ordinary dicts."""

    def __init__(self, items: Mapping[Key, Value]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: Key) -> Value:
        return self._items[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._items)

    def __reversed__(self) -> Iterator[Key]:
        return reversed(self._items)

    def __len__(self) -> int:
        return len(self._items)

    # A dict's own views can be reversed, and those that Mapping supplies cannot.
    def keys(self) -> KeysView[Key]:
        return self._items.keys()

    def values(self) -> ValuesView[Value]:
        return self._items.values()

    def items(self) -> ItemsView[Key, Value]:
        return self._items.items()

    def copy(self) -> dict[Key, Value]:
        return dict(self._items)

    def __or__(self, other: Mapping[Key, Value]) -> dict[Key, Value]:
        return {**self, **other}

    def __ror__(self, other: Mapping[Key, Value]) -> dict[Key, Value]:
        return {**other, **self}

    def __repr__(self) -> str:
        return repr(self._items)
