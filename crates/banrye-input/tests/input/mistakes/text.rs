//! Strings and grids.

use super::{Mistake, Words};

const TWO_WORDS: &str = "S is 1..1000 chars of [a-z]; P is 1..1000 chars of [a-z]";
const MAP: &str = "R C in 1..100; R lines: row is C chars of [.#]";

type Cell = (i32, i32);

const SIDES: [Cell; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

struct Grid<'a> {
    rows: Vec<&'a [u8]>,
}

impl<'a> Grid<'a> {
    fn read(input: &mut Words<'a>) -> Self {
        let (height, _) = (input.count(), input.count());
        Self { rows: (0..height).map(|_| input.word()).collect() }
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (height, width) = (self.rows.len() as i32, self.rows[0].len() as i32);
        (0..height).flat_map(move |row| (0..width).map(move |column| (row, column)))
    }

    fn get(&self, (row, column): Cell) -> Option<u8> {
        self.rows.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
    }

    /// The cells with the same letter that these moves lead to.
    fn flood(&self, start: Cell, step: impl Fn(Cell, Cell) -> Cell, moves: &[Cell]) -> Vec<Cell> {
        let (mut reached, mut at) = (vec![start], 0);
        while let Some(&cell) = reached.get(at) {
            for next in moves.iter().map(|&direction| step(cell, direction)) {
                if self.get(next) == self.get(start) && !reached.contains(&next) {
                    reached.push(next);
                }
            }
            at += 1;
        }
        reached
    }

    /// Whether some island is flooded differently with another step or other moves.
    fn islands_differ(&self, step: impl Fn(Cell, Cell) -> Cell, moves: &[Cell]) -> bool {
        let count = |step: &dyn Fn(Cell, Cell) -> Cell, moves| {
            let mut seen = Vec::new();
            let is_new = |cell: &Cell| {
                self.get(*cell) == Some(b'#')
                    && !seen.contains(cell)
                    && (seen.extend(self.flood(*cell, step, moves)), true).1
            };
            self.cells().filter(is_new).count()
        };
        count(&step, moves) != count(&plain_step, &SIDES)
    }
}

fn plain_step(cell: Cell, direction: Cell) -> Cell {
    (cell.0 + direction.0, cell.1 + direction.1)
}

fn longest_palindrome(word: &[u8], step: usize) -> Option<usize> {
    let reads_both_ways = |part: &[u8]| part.iter().eq(part.iter().rev());
    (1..=word.len()).step_by(step).filter(|&length| word.windows(length).any(reads_both_ways)).last()
}

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "brackets are only counted",
        description: "S is 1..10^5 chars of [()[\\]]",
        narrowed: "S is 1..5 chars of [()[\\]]",
        differs: |input| {
            let word = input.word();
            let counted = |pair: &[u8; 2]| {
                let step = |depth: u32, letter: &u8| {
                    depth.checked_add_signed(i32::from(*letter == pair[0]) - i32::from(*letter == pair[1]))
                };
                word.iter().try_fold(0, step) == Some(0)
            };
            let mut open = Vec::new();
            for &letter in word {
                if open.pop_if(|last| matches!(&[*last, letter], b"()" | b"[]")).is_none() {
                    open.push(letter);
                }
            }
            (counted(b"()") && counted(b"[]")) != open.is_empty()
        },
    },
    Mistake {
        name: "value of brackets multiplies siblings",
        description: "S is 2..60 chars of [()] where S is balanced",
        narrowed: "S is 2..10 chars of [()] where S is balanced",
        differs: |input| {
            let word = input.word();
            let (mut depth, mut value) = (0, 0u64);
            for pair in word.windows(2) {
                depth += if pair[0] == b'(' { 1 } else { -1 };
                value += if pair == b"()" { 1 << depth } else { 0 };
            }
            value != 1 << (word.len() / 2)
        },
    },
    Mistake {
        name: "search starts over after a mismatch",
        description: TWO_WORDS,
        narrowed: "S is 1..5 chars of [a-c]; P is 1..3 chars of [a-c]",
        differs: |input| {
            let (text, wanted) = (input.word(), input.word());
            let step = |matched: usize, letter: &u8| match wanted.get(matched) {
                None => matched,
                Some(next) if next == letter => matched + 1,
                Some(_) => usize::from(wanted[0] == *letter),
            };
            (text.iter().fold(0, step) == wanted.len())
                != text.windows(wanted.len()).any(|part| part == wanted)
        },
    },
    Mistake {
        name: "common subsequence takes the first match",
        description: TWO_WORDS,
        narrowed: "S is 1..4 chars of [a-c]; P is 1..4 chars of [a-c]",
        differs: |input| {
            let (first, second) = (input.word(), input.word());
            let mut row = vec![0; second.len() + 1];
            let (mut rest, mut taken) = (second, 0);
            for letter in first {
                let above = row.clone();
                for (at, other) in second.iter().enumerate() {
                    row[at + 1] = row[at].max(above[at + 1]).max(above[at] + usize::from(letter == other));
                }
                if let Some(at) = rest.iter().position(|other| other == letter) {
                    (rest, taken) = (&rest[at + 1..], taken + 1);
                }
            }
            taken != row[second.len()]
        },
    },
    Mistake {
        name: "palindromes have odd lengths only",
        description: "S is 1..1000 chars of [a-z]",
        narrowed: "S is 1..4 chars of [a-c]",
        differs: |input| {
            let word = input.word();
            longest_palindrome(word, 2) != longest_palindrome(word, 1)
        },
    },
    Mistake {
        name: "least concatenation sorts the words",
        description: "N in 1..1000; N lines: w is 1..10 chars of [a-z]",
        narrowed: "N in 1..3; N lines: w is 1..2 chars of [a-c]",
        differs: |input| {
            let mut words: Vec<_> = (0..input.count()).map(|_| input.word()).collect();
            words.sort_unstable();
            let sorted = words.concat();
            words.sort_by(|a, b| [*a, *b].concat().cmp(&[*b, *a].concat()));
            sorted != words.concat()
        },
    },
    Mistake {
        name: "islands join at corners",
        description: MAP,
        narrowed: "R C in 1..3; R lines: row is C chars of [.#]",
        differs: |input| {
            Grid::read(input).islands_differ(
                plain_step,
                &[(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)],
            )
        },
    },
    Mistake {
        name: "flood never goes up",
        description: MAP,
        narrowed: "R C in 1..4 where R*C <= 9; R lines: row is C chars of [.#]",
        differs: |input| Grid::read(input).islands_differ(plain_step, &[(0, 1), (1, 0), (0, -1)]),
    },
    Mistake {
        name: "a row runs on into the next",
        description: MAP,
        narrowed: "R C in 1..4 where R*C <= 9; R lines: row is C chars of [.#]",
        differs: |input| {
            let grid = Grid::read(input);
            let width = grid.rows[0].len() as i32;
            let flat = |cell, direction| {
                let (row, column) = plain_step(cell, direction);
                (row + column.div_euclid(width), column.rem_euclid(width))
            };
            grid.islands_differ(flat, &SIDES)
        },
    },
    Mistake {
        name: "maze is walked only right and down",
        description: "R C in 1..100; R lines: row is C chars of [.#]; where row[1][1] == \".\" and row[R][C] == \".\"",
        narrowed: "R C in 1..15 where R*C <= 15; R lines: row is C chars of [.#]; where row[1][1] == \".\" and row[R][C] == \".\"",
        differs: |input| {
            let grid = Grid::read(input);
            let escapes =
                |moves| grid.flood((0, 0), plain_step, moves).contains(&grid.cells().last().unwrap());
            escapes(&SIDES[..2]) != escapes(&SIDES)
        },
    },
    Mistake {
        name: "path takes the larger neighbour",
        description: "R C in 1..100; R lines: row[C] in 0..100",
        narrowed: "R C in 1..6 where R*C <= 6; R lines: row[C] in 0..3",
        differs: |input| {
            let (height, width) = (input.count(), input.count());
            let cells = input.ints(height * width);
            let mut best = vec![0; width];
            for (at, cell) in cells.iter().enumerate() {
                best[at % width] = best[at % width]
                    .max(best[(at % width).saturating_sub(1)] * i64::from(at % width > 0))
                    + cell;
            }
            let next = |&at: &usize| {
                [(at + 1) % width > 0, at + width < cells.len()]
                    .into_iter()
                    .zip([at + 1, at + width])
                    .filter(|way| way.0)
                    .map(|way| way.1)
                    .max_by_key(|&next| cells[next])
            };
            std::iter::successors(Some(0), next).map(|at| cells[at]).sum::<i64>() != best[width - 1]
        },
    },
    Mistake {
        name: "border of one row is counted twice",
        description: "R C in 1..100; R lines: row[C] in -100..100",
        narrowed: "R C in 1..2; R lines: row[C] in -2..2",
        differs: |input| {
            let (height, width) = (input.count(), input.count());
            let cells = input.ints(height * width);
            (height == 1 && cells.iter().sum::<i64>() != 0)
                || (width == 1 && height > 2 && cells[1..height - 1].iter().sum::<i64>() != 0)
        },
    },
];
