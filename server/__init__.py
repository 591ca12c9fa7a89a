"""The Showhands server."""
