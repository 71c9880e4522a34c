"""Findings and charts that several pages share, or that only some games have."""
