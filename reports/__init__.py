"""Charts, findings in words and pages: an answer in, a page out. Nothing here plays a hand."""
