"""The rules of Cluedo. They do no I/O and have no words for players."""
