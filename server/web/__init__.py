"""HTTP and WebSocket in, commands out."""
