"""Stored answers in, numbers out."""
