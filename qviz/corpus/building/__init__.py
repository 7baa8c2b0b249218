"""Builds one corpus from many files."""
