"""Problem files, tabular input, the progress database and atomic writes."""
