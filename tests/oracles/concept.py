"""Looks each stored question up in the bank again."""

import tomllib

from tests.support import PROJECT_DIRECTORY

BANKS = {
    path.stem: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in (PROJECT_DIRECTORY / "problems" / "concepts").glob("*.toml")
}


def compute_expected(parameters, claimed):
    bank, question = BANKS[parameters["topic"]], parameters.get("question")
    if question is None:
        true_texts = {fact["true"] for fact in bank["fact"]}
        statements = enumerate(parameters["statements"], 1)
        return {"true": {number for number, table in statements if table["text"] in true_texts}}
    (record,) = [record for record in bank[question] if record["stem"] == parameters["stem"]]
    if question == "ranking":
        shown = parameters["items"]
        return {"order": [shown.index(item) + 1 for item in record["items"] if item in shown]}
    if question == "curve":
        return {"choice": "ABCDE"[parameters["shapes"].index(record["shape"])]}
    return {"choice": "ABCDE"[parameters["options"].index(record["answer"])]}
