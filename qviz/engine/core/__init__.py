"""Blacoe, Kashefi & Lapata (2013), in the paper's order.

clusters   which relation fills which slot (section 3.1)
space      the words of a slot, and how two of them overlap (3.1)
subtrees   a word's occurrences, as slots of neighbours (3.1)
kets       α, and overlaps slot by slot (equations 11 and 14)
density    documents, Z, ρ, its spectrum, Tr(ρσ) and its breakdown (12 to 16)
measures   other ways to compare two states
rounding   what counts as 0, and as equal
"""
