"""Every table, record and sentence that a user reads."""
