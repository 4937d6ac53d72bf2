"""One campaign: its state, the changes that move it, and the journal that holds them."""
