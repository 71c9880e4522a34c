"""Players that are made from another one."""
