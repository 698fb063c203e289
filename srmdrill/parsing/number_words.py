"""The English words for the integers from 0 to 99, and for the first ordinals."""

import re

_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"

NUMBER_WORDS = frozendict(
    zip(f"{_BELOW_TWENTY} {_TENS}".split(), [*range(20), *range(20, 100, 10)], strict=True)
)
NUMBER_WORD = f"(?:{'|'.join(NUMBER_WORDS)})"
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
ORDINAL = rf"(?:{'|'.join(ORDINALS)}|\d{{1,3}}(?:st|nd|rd|th))"

_COMPOUND = rf"(?:{_TENS.replace(' ', '|')})[- ](?:{'|'.join(_BELOW_TWENTY.split()[1:10])})"


def rewrite_number_words(text: str) -> str:
    return re.sub(
        rf"\b(?:{_COMPOUND}|{NUMBER_WORD})\b",
        lambda match: str(sum(NUMBER_WORDS[word] for word in re.split("[- ]", match[0]))),
        text,
    )
