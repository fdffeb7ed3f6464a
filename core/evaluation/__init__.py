"""How good each rule is: error rates, bounds and outliers. Each module can be loaded and run alone."""
