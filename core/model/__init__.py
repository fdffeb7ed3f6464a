"""From samples to Gaussians, and the rules that decide between them."""
