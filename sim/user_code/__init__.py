"""Reading the code that users write: running its files, hashing it, and sending it to other machines."""
