"""The lab report, as HTML or PDF."""
