"""Reading reviews from a file that a test writes."""

from spacy_absa.files.reviews import open_reviews
from spacy_absa.files.sources import Reading


def reader(folder):
    def reviews(content, name="评论.csv", columns=(), aspects=None, **reading):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(open_reviews(folder / name, Reading(**reading), columns, aspects))

    return reviews


def texts(reviews):
    return [(review.row, review.text) for review in reviews]
