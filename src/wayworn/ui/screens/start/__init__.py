"""Before any table is open."""
