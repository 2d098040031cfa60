"""Profiles of implications, regions of parameters, and the census of finite structures."""
