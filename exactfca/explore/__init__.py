"""Profiles, regions, constructions, `find`, the census, atlases and discovery."""
