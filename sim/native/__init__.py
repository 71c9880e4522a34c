"""What compiled code is built from: structs, bit sets, random streams and the disk cache."""
