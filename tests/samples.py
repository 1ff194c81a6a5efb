"""Small files in each format that the project reads."""

import json

TEXT = "😀 Good soup & slow staff"


def region(start, end, *labels, kind="labels", id=""):
    value = {"start": start, "end": end, "text": TEXT[start:end], kind: [*labels]}
    return {"id": id or str(start), "type": kind, "value": value}


SHORT = [region(7, 11, "POS")["value"], region(19, 24, "NEG")["value"]]
LABEL_FILES = {
    "words.csv": f"Text;Aspect;Polarity\n{TEXT};SOUP;正面\n{TEXT};staff;NEG\n",
    "numbers.tsv": f"review\taspect\tlabel\tstart_char\tend_char\n{TEXT}\tsoup\t1.0\t7\t11\n{TEXT}\tstaff\t-1\t\t\n",
    "2014.xml": '<sentences><sentence id="1"><text>😀 Good soup &amp; slow staff</text><aspectTerms><aspectTerm term="soup" polarity="positive" from="7" to="11"/><aspectTerm term="staff" polarity="negative" from="19" to="24"/></aspectTerms></sentence></sentences>',
    "2016.xml": '<Reviews><sentence><text>😀 Good soup &amp; slow staff</text><Opinions><Opinion target="soup" category="FOOD" polarity="positive" from="7" to="11"/><Opinion target="NULL" category="PRICE" polarity="neutral" from="0" to="0"/><Opinion target="staff" category="SERVICE" polarity="negative" from="19" to="24"/></Opinions></sentence></Reviews>',
    "a.apc": "😀 Good $T$ & slow staff\nsoup\nPositive\n😀 Good soup & slow $T$\nstaff\nNegative\n",
    "short.json": json.dumps([{"id": 1, "review": TEXT, "shop": "A", "label": SHORT}]),
    "studio.csv": f'annotation_id,annotator,text,label\n1,2,{TEXT},"{json.dumps(SHORT).replace(chr(34), chr(34) * 2)}"\n',
    "control.csv": f'annotation_id,annotator,aspect,text\n1,2,"{json.dumps(SHORT).replace(chr(34), chr(34) * 2)}",{TEXT}\n',
    "doccano.jsonl": json.dumps({"id": 1, "text": TEXT, "label": [[8, 12, "POS"], [20, 25, "NEG"]], "Comments": []}),
    "relations.jsonl": json.dumps({"text": TEXT, "entities": [{"id": i, "start_offset": a, "end_offset": b, "label": label} for i, (a, b, label) in enumerate([(8, 12, "POS"), (20, 25, "Aspect"), (15, 19, "Opinion")])], "relations": [{"from_id": 2, "to_id": 1, "type": "NEG"}]}),
    "prodigy.jsonl": json.dumps({"text": TEXT, "spans": [{"start": 7, "end": 11, "label": "POS"}, {"start": 19, "end": 24, "label": "NEG"}], "answer": "accept"}),
    "setfit.jsonl": "\n".join(json.dumps({"text": TEXT, "span": span, "label": label, "ordinal": 0}) for span, label in [("soup", "positive"), ("staff", "negative")]),
    "aste.txt": f"{TEXT}####[([2], [1], 'POS'), ([5], [4], 'NEG')]\n",
}  # fmt: skip


SOUP = [("soup", "negative")]
DIMABSA = {
    "Text": "湯先上，湯太鹹",
    "Quadruplet": [{"Aspect": "湯", "Opinion": "太鹹", "Polarity": "NEG", "Category": "FOOD"}],
}
DIAASQ = {
    "sentences": ["你 好", "电 池 差"],
    "triplets": [[0, 1, 2, 4, 4, 5, "neg"], [0, 1, -1, -1, 4, 5, "neg"]],
}


TERM_CORPORA = [
    (
        "semeval",
        [
            '<s><sentence><text>Bad soup</text><a term="soup" polarity="negative" from="4" to="8"/></sentence></s>'
        ],
        SOUP,
    ),
    (
        "semeval",
        [
            '<s><sentence><text>Odd soup</text><a target="soup" polarity="conflict" from="4" to="8"/><a target="NULL" polarity="neutral"/></sentence></s>'
        ],
        [("soup", "")],
    ),
    ("twitter", ["bad $T$ !\nsoup\n-1\n"], SOUP),
    ("acos", ["bad soup\t1,2 FOOD#Q 0 0,1\t-1,-1 X#Y 2 -1,-1\n"], SOUP),
    ("triplets", ["Bad soup####[([1], [0], 'NEG'), ([-1], [0], 'POS')]####Food\n"], SOUP),
    (
        "oats",
        ["Bad soup####[['sou', 'food', 'negative', 'Bad'], ['NULL', 'x', 'positive', 'NULL']]\n"],
        SOUP,
    ),
    ("mabsa", ["x####[['it's]]\nBad soup####[['soup', 'food', 'NEG']]\n"], SOUP),
    ("dimabsa", [json.dumps(DIMABSA)], [("湯", "negative")]),
    (
        "zhijiang",
        [
            "id,Reviews\r\n1,物流慢\r\n",
            "id,AspectTerms,A_start,OpinionTerms,O_start,Categories,Polarities\n1,物流,0,慢,1,物流,负面\n1,_, ,慢,2,整体,正面\n",
        ],
        [("物流", "negative")],
    ),
    (
        "sighan",
        ["ID, Sentence\nR1, 汤太咸\n", "ID Quadruples\nR1 (汤,食物#品质,太咸,3.5#5.0)\n"],
        [("汤", "negative")],
    ),
    (
        "arts",
        [
            '{"1": {"sentence": "Bad soup", "term": "soup", "polarity": "negative", "id": "1", "from": 3, "to": 7}}'
        ],
        SOUP,
    ),
    (
        "memd",
        [
            '[{"raw_words": "Bad soup", "quadruples": [{"aspect": {"from": 1, "to": 2}, "opinion": {"from": -1, "to": -1}, "category": "Food", "sentiment": "NEG"}]}]'
        ],
        SOUP,
    ),
    ("asqp", ["Bad soup####[['Food', '4,8', '-1,-1', '0']]\n"], SOUP),
    (
        "sentihood",
        [
            '[{"text": " LOCATION1 is grim", "opinions": [{"target_entity": "LOCATION1", "sentiment": "Negative"}]}]'
        ],
        [("Hendon", "negative")],
    ),
    ("sentfin", ["Title,Decisions\nx,{'it's': 'neutral'}\nBad soup,{'soup': 'negative'}\n"], SOUP),
    (
        "finentity",
        ['[{"content": "Bad soup", "annotations": [{"value": "soup", "label": "Negative"}]}]'],
        SOUP,
    ),
    (
        "newsmtsc",
        ['{"sentence_normalized": "Bad soup", "targets": [{"mention": "soup", "polarity": 2.0}]}'],
        SOUP,
    ),
    ("diaasq", [json.dumps([DIAASQ])], [("电 池", "negative")]),
]
EMOTION_CORPORA = [
    ("smp", ['[{"content": "气死了", "label": "angry"}]'], {"anger"}),
    ("brighter", ["id,text,anger,joy\n1,Yay,0,1\n"], {"happiness"}),
    ("goemotions", ["Wow\t0,1\tid\n", "love\nneutral\n", '{"joy": ["love"]}'], {"happiness"}),
    ("facts", ["It is Monday."], {"neutral"}),
]
OTHER_CORPORA = [
    ("amazon", ["<review><rating>5.0</rating><review_text>Good</review_text></review>"]),
    ("hyperpartisan", ['<s><article id="1" title="A">B</article></s>', '<s><article id="1" hyperpartisan="true"/></s>']),
    ("ai_challenger", ["id,reviewbody,price_level\n1,Cheap,1\n"]),
    ("nlpcc", ["<Tweet><Happiness>T</Happiness><Content>Yay</Content></Tweet>"]),
    ("conllu", ["1\tGood\tgood\tADJ\tJJ\t_\t2\tamod\t_\t_\n2\tsoup\tsoup\tNOUN\tNN\t_\t0\troot\t_\t_\n"]),
]  # fmt: skip
