"""Requests to Discord that are not messages, and reading its errors."""
