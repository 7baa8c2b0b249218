"""The first screen: from sentences to their similarity, in one picture."""
