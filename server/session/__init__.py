"""The rules of a session, and what each audience may see. No I/O and no clock."""
