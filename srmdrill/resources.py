"""The location of the data that ships with the package."""

from pathlib import Path

_PACKAGE_DIRECTORY = Path(__file__).parent
# A wheel has problems/ inside the package, and a checkout has it one level up.
_IS_WHEEL = (_PACKAGE_DIRECTORY / "problems").is_dir()
PROBLEMS_DIRECTORY = (_PACKAGE_DIRECTORY if _IS_WHEEL else _PACKAGE_DIRECTORY.parent) / "problems"
