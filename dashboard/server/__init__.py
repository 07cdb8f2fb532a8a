"""What visitors share: the cores, the memory, and the promise that nothing is kept."""
