"""Errors whose message is meant for the user: the file, the line, the cause and the remedy."""


class VarideError(Exception):
    """Unusable input or arguments. The app and the commands show the message as it is."""


class FormatError(VarideError):
    """A file that cannot be read."""

    def __init__(self, name: str, line: int | None, cause: str) -> None:
        super().__init__(name, line, cause)
        self.name, self.line, self.cause = name, line, cause

    def __str__(self) -> str:
        place = f"{self.name}, line {self.line}" if self.line else self.name
        return f"{place}: {self.cause}"


class StorageError(VarideError):
    """The disk refused a write. Trying again later may work."""


def describe_os_error(error: OSError) -> str:
    place = f"{error.filename}: " if error.filename else ""
    return f"{place}{error.strerror or error}. Check the path, its permissions and the disk's free space."
