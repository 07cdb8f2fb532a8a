"""What serves many people at once: their cases, the queue for the cores, and the memory. No web framework."""
