"""Serves the built web app, to this computer or the table's Wi-Fi."""
