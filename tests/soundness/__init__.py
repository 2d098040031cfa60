"""Random claims and mutated theorems, each judged by the checker and by an oracle of its own."""
