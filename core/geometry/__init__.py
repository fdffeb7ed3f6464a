"""Everything drawn, as arrays: the view's space, shells, boundaries and slices."""
