"""The campaign as one HTML file to keep."""
