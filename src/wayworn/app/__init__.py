"""The open table: serialised commits, the clock and the dice. No Flet."""
