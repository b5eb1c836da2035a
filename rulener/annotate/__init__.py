"""Words, parts of speech, concept classes and chunks, each made only when something asks."""
