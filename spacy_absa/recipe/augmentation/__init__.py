"""An endless stream of varied examples from the corpora."""
