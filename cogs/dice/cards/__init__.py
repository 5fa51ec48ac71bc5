"""The cards of the features beside this folder."""
