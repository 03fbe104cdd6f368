//! Exact solvers with witnesses for Samsam Triple, Matchsticks and Dice.
