"""Engines that prove and refute claims, and their verdicts."""
