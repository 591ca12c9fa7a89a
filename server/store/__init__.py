"""Tables, queries and migrations. A query is a function whose first argument is a connection."""
