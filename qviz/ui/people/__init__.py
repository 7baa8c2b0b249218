"""The People place: quantum probability in people's judgements."""
