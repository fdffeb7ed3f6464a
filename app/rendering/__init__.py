"""Whole pictures: the scene renderer, off-screen pictures, figures and report files."""
