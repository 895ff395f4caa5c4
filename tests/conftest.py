import pytest

from pyrules.engine import Text
from tests.catalogue import CATALOGUES, placeholders


@pytest.fixture(autouse=True)
def every_sentence_is_worded(monkeypatch):
    """Whatever the games say in any test must be in both catalogues, with its arguments."""
    to_json = Text.to_json

    def checked(text):
        if text.key.partition(".")[0] in {"core", "error", "dnd5e", "nwod"}:
            for language, catalogue in CATALOGUES.items():
                assert text.key in catalogue, f"{text.key} is missing in {language}"
                assert placeholders(catalogue[text.key]) <= set(text.args), text.key
        return to_json(text)

    monkeypatch.setattr(Text, "to_json", checked)
