"""The shelf of tables and the open table: what a tap, a scan or an export does."""
