//! Every solver and every witness, against brute force that shares no code with it.

mod advice;
mod dice;
mod matchsticks;
mod rulebook;
mod triple;
