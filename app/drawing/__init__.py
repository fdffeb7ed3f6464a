"""Drawing on any PyVista plotter: batches of shells, strokes and sprites, and the stage that holds them."""
