"""One passage through the stages, and from there to documents."""
