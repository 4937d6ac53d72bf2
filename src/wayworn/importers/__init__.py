"""Files made by other programs, read into changes that a table can preview."""
