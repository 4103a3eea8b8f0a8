"""The machinery of `pokerlib grade`. The command and the files that it writes are the public interface."""

__all__: list[str] = []
