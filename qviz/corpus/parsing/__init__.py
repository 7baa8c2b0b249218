"""What stands behind `parser`: the pipelines, and second readings of short lines."""
