"""For each command, the step from its spec to a job. It refuses bad input before anything is played or written."""
