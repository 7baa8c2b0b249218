"""Text and files to parsed documents."""
