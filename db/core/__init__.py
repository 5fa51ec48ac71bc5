"""The schema, the connections and their transactions."""
