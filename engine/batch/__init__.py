"""Many checks, from a CSV file of cases to a CSV file of results."""
