"""A team's own labels: reading them in any format, and naming what is wrong with them."""
