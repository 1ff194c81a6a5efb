"""Starting the encoder, and teaching it and its heads."""
