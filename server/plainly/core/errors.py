"""Errors that name their cause. A message never quotes a reader's text, so it is safe to log."""


class PlainlyError(Exception):
    code = "error"
    status = 500


class InputError(PlainlyError, ValueError):
    code = "bad_input"
    status = 400


class TooLarge(InputError):
    code = "too_large"
    status = 413


class SetupError(PlainlyError):
    """A model or a setting is missing or wrong."""

    code = "setup"
    status = 503
