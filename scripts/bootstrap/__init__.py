"""The set-up behind scripts/run and scripts/test. It may use only the standard library."""
