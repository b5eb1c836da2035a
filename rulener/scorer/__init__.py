"""One table of candidates: gathered, scored and resolved."""
