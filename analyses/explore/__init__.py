"""`explore`: what each combination of some house rules does."""
