"""From many files to one corpus."""
