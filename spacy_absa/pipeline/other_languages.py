"""`other_languages`: withholds the answers for a text that the pipeline can't read."""

from spacy.language import Language
from spacy.tokens import Doc

from ..lang.identify import text_language
from ..results import set_language, withhold_answers
from ..storage import text_of


@Language.component("other_languages", assigns=["doc._.language"])
def other_languages(doc: Doc) -> Doc:
    """Its heads would answer with confidence for any language, and mostly wrongly."""
    if (language := text_language(text_of(doc))) == "other":
        withhold_answers(doc)
    set_language(doc, language)
    return doc
