"""What every output format implements."""

from collections.abc import Callable

from rulener.document import Document


class Writer:
    """Turns documents into bytes as they come. A format overrides `write`, and what it needs."""

    def __init__(self, emit: Callable[[bytes], object]) -> None:
        self.emit = emit

    def emit_text(self, text: str) -> None:
        self.emit(text.encode(errors="replace"))

    def begin(self) -> None:
        """Emit what stands before the first document."""

    def write(self, document: Document) -> None:
        raise NotImplementedError

    def flush(self) -> None:
        """Emit what was held back: the input has paused."""

    def end(self) -> None:
        """Emit what is still held back, and what stands after the last document."""
