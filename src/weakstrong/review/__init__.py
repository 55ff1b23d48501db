"""A review: its items, its log, and the snapshot that follows from them. `Review` owns them."""
