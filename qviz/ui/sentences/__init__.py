"""The Sentences place: what a sentence's state says about who did what."""
