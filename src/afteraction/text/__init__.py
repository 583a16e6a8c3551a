"""Events, verdicts and odds in words, in each language."""
