"""The errors that Skywave raises on purpose."""


class SkywaveError(Exception):
    """Something stopped the work. `cause` says what, and `fix` what to do about it."""

    exit_status = 1

    def __init__(self, cause: str, fix: str = "") -> None:
        super().__init__(cause, fix)
        self.cause = cause
        self.fix = fix

    def __str__(self) -> str:
        return f"{self.cause} {self.fix}".strip()


class InputError(SkywaveError):
    """An argument or a file is wrong."""

    exit_status = 2
