"""The core's numbers, for frequent words and for live dials. Nothing here changes a result."""
