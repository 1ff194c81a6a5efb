"""A large model that learns the labelled feedback, and labels the rest for the student."""
