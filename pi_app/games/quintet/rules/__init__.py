"""The rules of Quintet. They do no I/O and have no words for players."""
