"""Raw files to tasks: fetching, reading, cleaning and features."""
