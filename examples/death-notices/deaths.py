"""Who died, when, where and on which page: python examples/death-notices/deaths.py [BOOK]

A notice is a paragraph with a verb from deaths.yaml. The dead person is named right after the verb,
or else at the head of the paragraph.
"""

import csv
import sys
from bisect import bisect_left
from itertools import groupby
from pathlib import Path

import rulener
from rulener.formats import read_documents
from rulener.reports.passages import Passages

HERE = Path(__file__).parent
# How many characters from the verb the date and the place may stand.
REACH = 60


def notices(engine, document):
    ends = Passages(engine.pack).paragraph_ends(document.text)
    for _, paragraph in groupby(document.entities, lambda entity: bisect_left(ends, entity.start)):
        entities = list(paragraph)
        for at, verb in enumerate(entities):
            if verb.label != "DEATH":
                continue
            before = [e for e in entities[:at] if verb.start - e.end < 3]
            after = [e for e in entities[at + 1 :] if e.start - verb.end < REACH]
            subject = [e for e in after if e.start - verb.end < 3]
            person = first("PER", subject + entities[:at])
            if person and (date := first("DATE", after + before)):
                place = first("LOC", after)
                days = [(date.value or {}).get(key) for key in ("earliest", "latest")]
                yield person.name, date.name, *days, place and place.name, verb.page


def first(label, entities):
    return next((entity for entity in entities if entity.label == label), None)


engine = rulener.load("arabic-classical", grammars=[HERE / "deaths.yaml"])
table = csv.writer(sys.stdout, lineterminator="\n")
table.writerow(["person", "date", "earliest", "latest", "place", "page"])
for document in engine.pipe(read_documents(sys.argv[1:] or [HERE / "notices.mARkdown"])):
    table.writerows(notices(engine, document))
