"""Analysing many reviews: resumable jobs, worker processes, data frames and Spark."""
