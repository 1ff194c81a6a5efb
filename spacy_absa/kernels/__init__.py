"""Fast ways to compute what the layers describe, each with a plain one to fall back on."""
