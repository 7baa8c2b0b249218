"""What every layer leans on: checks of arguments, limits on work, caches, and where files are."""
