"""From strings to arrays: folded letters, tokens, sentences and clitic cuts."""
