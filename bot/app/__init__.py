"""The Discord client, and the base class of every cog."""
