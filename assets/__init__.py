"""Built-in data, lessons, translations and templates."""
