//! Exact solvers with witnesses for Samsam Triple, Matchsticks and Dice.
//!
//! | Module | Question | Witness |
//! | --- | --- | --- |
//! | [`triple`] | Do nine cards make three sets, and if not, how far off are they? | the sets, or a nearest winning hand |
//! | [`matchsticks`] | Which are the smallest and the largest number of exactly n sticks? | the digits, as runs |
//! | [`dice`] | What is the least sum that a stack of dice can show? | the faces shown in each position |
//!
//! The crate is `no_std`, has no dependencies and does no I/O, so it fits in a game or a web page. Only
//! [`triple::Hand::advice`] and [`matchsticks::Rules::new`] allocate.
//!
//! ```
//! use banrye_solvers::{dice, matchsticks, triple};
//!
//! let hand = triple::Hand::from_ascii(b"123345777", b"RRRRRRGGG").unwrap();
//! assert!(hand.wins());
//!
//! assert_eq!(matchsticks::smallest(15).unwrap().to_string(), "108");
//!
//! let die = dice::Die::new([1, 2, 3, 4, 5, 6])?;
//! assert_eq!(dice::Stack::cube(3)?.least_sum(die), 69);
//! # Ok::<(), dice::Error>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod dice;
pub mod matchsticks;
pub mod triple;
