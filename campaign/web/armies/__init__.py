"""An army list, loaded from a spreadsheet."""
