"""Side studies of the online learner, on the first stream orders of the main experiment."""
