"""Error rates on a corpus of known genuine and forged signatures."""
