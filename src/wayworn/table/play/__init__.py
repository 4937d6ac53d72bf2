"""What people do at the table, as the changes to record. Dice are passed in."""
