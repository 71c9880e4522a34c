"""Charts, findings in words and pages: DataFrames in. Nothing here plays a hand."""
