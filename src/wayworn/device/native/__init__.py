"""The device on Android and iOS: SQLite, zbar and Flet's services."""
