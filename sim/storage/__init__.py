"""Run folders: who may write to one, and the Parquet files in it."""
