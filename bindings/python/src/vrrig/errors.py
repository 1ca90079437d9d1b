"""The library's failures. Each carries its message, and is also the built-in exception that fits, where one does."""

from . import _raw as raw


class Error(Exception):
    """Any failure that the library reports."""


class ArgumentError(Error, ValueError):
    """An option is out of range, or objects do not belong together."""


class DataError(Error, ValueError):
    """Malformed input: NaN, an index out of range, a cycle, a damaged file."""


class OutOfMemoryError(Error, MemoryError):
    """Memory ran out, or the context's limit was reached."""


class LimitError(Error, ValueError):
    """The input is larger than a stated limit."""


class FileError(Error, OSError):
    """The system could not read or write a file."""


class UnsupportedError(Error):
    """Well-formed input that uses a feature or version that the library lacks."""


class UnsuitableError(Error):
    """Well-formed input that does not suit the job: a chair as a humanoid."""


class NoSuchJoint(KeyError):
    """Its argument is the name, as any KeyError's is. Its text suggests the nearest name."""

    def __init__(self, name: str, explanation: object = None) -> None:
        super().__init__(name)
        self.explanation = explanation or name

    def __str__(self) -> str:
        return str(self.explanation)


class DoubtfulRigWarning(UserWarning):
    """A rig was made, and deserves a look."""


BY_CODE: dict[int, type[Error]] = {
    raw.ERROR_ARGUMENT: ArgumentError,
    raw.ERROR_DATA: DataError,
    raw.ERROR_CAPACITY: ArgumentError,
    raw.ERROR_MEMORY: OutOfMemoryError,
    raw.ERROR_LIMIT: LimitError,
    raw.ERROR_FILE: FileError,
    raw.ERROR_UNSUPPORTED: UnsupportedError,
    raw.ERROR_UNSUITABLE: UnsuitableError,
}
