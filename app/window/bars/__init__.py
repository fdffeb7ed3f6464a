"""Strips round the view. Most appear only while they apply."""
