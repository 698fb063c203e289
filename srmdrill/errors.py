"""The exception that commands report to the user."""


class InputError(Exception):
    """An input is invalid. The message names the location, the cause and the correction."""
