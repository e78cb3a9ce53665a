"""Past reports, receipts and maps, and the war once it is over."""
