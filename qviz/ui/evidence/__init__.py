"""The Evidence place: the models against people's ratings."""
