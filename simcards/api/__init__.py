"""The public functions: they check their input, and join analyses, folders and reports."""
