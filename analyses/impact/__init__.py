"""`impact`: what each rule does."""
