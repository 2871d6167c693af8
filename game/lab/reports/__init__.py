"""A finished simulation as data, words, a spreadsheet, charts and an HTML page."""
