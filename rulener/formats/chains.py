"""Coreference chains as a listing for people to read."""

from rulener.document import Document, Span
from rulener.formats.terminal import format_table, printable
from rulener.formats.writer import Writer


class ChainsWriter(Writer):
    """A table for each document. The mention comes last, so a bidi terminal keeps the order."""

    def write(self, document: Document) -> None:
        rows = [
            [number, *_describe(mention, chain)]
            for number, chain in enumerate(document.chains or [], 1)
            for mention in chain
        ]
        heading = ["chain", "start", "end", "refers to", "score", "reason", "mention"]
        table = format_table([heading, *rows]) if rows else "No chains found.\n"
        self.emit_text(f"{printable(document.id or 'text')}\n{table}\n")


def _describe(mention: Span, chain: list[Span]) -> list[object]:
    link: list[object] = ["", "", ""]
    if (antecedent := getattr(mention, "antecedent", None)) is not None:
        earlier = f"{chain[antecedent].start}-{chain[antecedent].end}"
        link = [earlier, getattr(mention, "score", ""), getattr(mention, "reason", "")]
    return [mention.start, mention.end, *link, " ".join(mention.text.split())]
