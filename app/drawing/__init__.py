"""Drawing on any PyVista plotter: batches of shells, strokes and sprites."""
