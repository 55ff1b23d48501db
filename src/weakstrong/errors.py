"""The error that is shown to users as a message, without a traceback."""


class InputError(ValueError):
    """A file, a setting or an argument cannot be used. The message says why, and what to do."""
