"""What everything else uses: errors, language, limits, arrays, tables and writing files."""
