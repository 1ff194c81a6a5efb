"""Public corpora: fetching them, reading each format as Records, and writing DocBins."""
