"""Values as JSON, codes and files, and back. Pure: clocks, ids and stores belong to the caller."""
