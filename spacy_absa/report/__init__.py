"""From results to a page that says what to fix."""
