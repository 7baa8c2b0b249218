"""Figures and lessons outside the app: HTML files, the static site and notebooks."""
