"""Latent semantic analysis (LSA), written as quantum theory."""
