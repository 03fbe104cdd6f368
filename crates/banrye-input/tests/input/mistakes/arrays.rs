use super::{Mistake, Words};

const ITEMS: &str = "N in 1..100, W in 1..1000; N lines: w v in 1..1000";
const MEETINGS: &str = "N in 1..10^5; N lines: s e in 0..2^31-1 where s <= e";
const FEW_MEETINGS: &str = "N in 1..3; N lines: s e in 0..3 where s <= e";
const DICE: &str = "N in 1..10^6; F[6] in 1..50";

fn items(input: &mut Words<'_>) -> (usize, Vec<(i64, i64)>) {
    let (count, capacity) = (input.count(), input.count());
    (capacity, input.pairs(count))
}

fn knapsack(capacity: usize, items: &[(i64, i64)], reuses: bool) -> i64 {
    let mut best = vec![0; capacity + 1];
    for &(weight, value) in items {
        for step in weight as usize..=capacity {
            let room = if reuses { step } else { capacity + weight as usize - step };
            best[room] = best[room].max(best[room - weight as usize] + value);
        }
    }
    best[capacity]
}

fn meetings(input: &mut Words<'_>, key: fn(&(i64, i64)) -> (i64, i64), gap: i64) -> bool {
    let count = input.count();
    let mut meetings = input.pairs(count);
    let mut attend = |key: fn(&(i64, i64)) -> (i64, i64), gap| {
        let mut free = -1;
        meetings.sort_by_key(key);
        meetings.iter().filter(|meeting| meeting.0 >= free && (free = meeting.1 + gap, true).1).count()
    };
    attend(key, gap) != attend(|&(start, end)| (end, start), 0)
}

fn longest_rise(values: &[i64], least_step: i64) -> usize {
    let mut tails: Vec<i64> = Vec::new();
    for &value in values {
        match tails.iter_mut().find(|tail| **tail + least_step > value) {
            Some(tail) => *tail = value,
            None => tails.push(value),
        }
    }
    tails.len()
}

/// The least sum that shows on a cube of dice, from the three faces that a corner die shows.
fn dice(side: i64, faces: &[i64], mut corner: [i64; 3]) -> i64 {
    corner.sort_unstable();
    match side {
        1 => faces.iter().sum::<i64>() - faces.iter().max().unwrap(),
        _ => corner[0] * (5 * side * side - 8 * side + 4) + corner[1] * (8 * side - 8) + corner[2] * 4,
    }
}

fn best_corner(faces: &[i64]) -> [i64; 3] {
    [0, 1, 2].map(|face| faces[face].min(faces[5 - face]))
}

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "binary search stops one short",
        description: "N in 1..10^5, K in -10^9..10^9; A[N] in -10^9..10^9 where A is sorted",
        narrowed: "N in 1..3, K in -3..3; A[N] in -3..3 where A is sorted",
        differs: |input| {
            let (count, wanted) = (input.count(), input.int());
            let values = input.ints(count);
            let (mut low, mut high, mut found) = (0, count as i64 - 1, count == 1 && values[0] == wanted);
            while low < high && !found {
                let middle = (low + high) / 2;
                found = values[middle as usize] == wanted;
                if values[middle as usize] < wanted { low = middle + 1 } else { high = middle - 1 }
            }
            found != values.contains(&wanted)
        },
    },
    Mistake {
        name: "negative remainder of a prefix sum",
        description: "N in 1..10^5, M in 2..1000; A[N] in -10^9..10^9",
        narrowed: "N in 1..3, M in 2..4; A[N] in -4..4",
        differs: |input| {
            let (count, modulus) = (input.count(), input.int());
            let sums: Vec<_> = input
                .ints(count)
                .iter()
                .scan(0, |sum, value| (*sum += value, Some(*sum)).1)
                .chain([0])
                .collect();
            sums.iter().any(|a| sums.iter().any(|b| ((a - b) % modulus == 0) != (a % modulus == b % modulus)))
        },
    },
    Mistake {
        name: "knapsack reuses an item",
        description: ITEMS,
        narrowed: "N in 1..2, W in 1..4; N lines: w v in 1..4",
        differs: |input| {
            let (capacity, items) = items(input);
            knapsack(capacity, &items, true) != knapsack(capacity, &items, false)
        },
    },
    Mistake {
        name: "knapsack takes the best ratio first",
        description: ITEMS,
        narrowed: "N in 1..2, W in 1..6; N lines: w v in 1..6",
        differs: |input| {
            let (capacity, mut items) = items(input);
            items.sort_by(|a, b| (b.1 * a.0).cmp(&(a.1 * b.0)).then(b.0.cmp(&a.0)));
            let take = |(room, total), &(weight, value)| {
                if weight <= room { (room - weight, total + value) } else { (room, total) }
            };
            items.iter().fold((capacity as i64, 0), take).1 != knapsack(capacity, &items, false)
        },
    },
    Mistake {
        name: "meetings that only touch clash",
        description: MEETINGS,
        narrowed: FEW_MEETINGS,
        differs: |input| meetings(input, |&(start, end)| (end, start), 1),
    },
    Mistake {
        name: "meetings that end together are not ordered",
        description: MEETINGS,
        narrowed: FEW_MEETINGS,
        differs: |input| meetings(input, |&(_, end)| (end, 0), 0),
    },
    Mistake {
        name: "shortest meeting first",
        description: "N in 1..10^5; N lines: s e in 0..10^9 where s < e",
        narrowed: "N in 1..3; N lines: s e in 0..6 where s < e",
        differs: |input| {
            let count = input.count();
            let mut meetings = input.pairs(count);
            let mut attend = |key: fn(&(i64, i64)) -> (i64, i64)| {
                meetings.sort_by_key(key);
                let mut taken: Vec<(i64, i64)> = Vec::new();
                for &(start, end) in &meetings {
                    if taken.iter().all(|other| other.1 <= start || end <= other.0) {
                        taken.push((start, end));
                    }
                }
                taken.len()
            };
            attend(|&(start, end)| (end - start, end)) != attend(|&(start, end)| (end, start))
        },
    },
    Mistake {
        name: "largest coin first",
        description: "N in 1..20, K in 1..1000; C[N] in 1..1000 where C is increasing and C[1] == 1",
        narrowed: "N in 1..3, K in 1..12; C[N] in 1..12 where C is increasing and C[1] == 1",
        differs: |input| {
            let (count, amount) = (input.count(), input.int());
            let coins = input.ints(count);
            let mut fewest = vec![0];
            for sum in 1..=amount {
                fewest.push(
                    coins
                        .iter()
                        .filter(|&&coin| coin <= sum)
                        .map(|coin| fewest[(sum - coin) as usize] + 1)
                        .min()
                        .unwrap(),
                );
            }
            coins.iter().rev().fold((amount, 0), |(left, used), coin| (left % coin, used + left / coin)).1
                != fewest[amount as usize]
        },
    },
    Mistake {
        name: "largest first into the lighter of two heaps",
        description: "N in 1..14; A[N] in 1..1000",
        narrowed: "N in 1..5; A[N] in 1..6",
        differs: |input| {
            let mut values = input.list();
            values.sort_unstable();
            let mut gaps = vec![0i64];
            for value in &values {
                gaps = gaps.iter().flat_map(|gap| [gap + value, (gap - value).abs()]).collect();
                gaps.sort_unstable();
                gaps.dedup();
            }
            values.iter().rev().fold(0i64, |gap, value| (gap - value).abs()) != gaps[0]
        },
    },
    Mistake {
        name: "takes every other house",
        description: "N in 1..10^5; A[N] in 1..10^4",
        narrowed: "N in 1..4; A[N] in 1..6",
        differs: |input| {
            let values = input.list();
            let every_other = |first| values.iter().skip(first).step_by(2).sum::<i64>();
            every_other(0).max(every_other(1))
                != values.iter().fold((0, 0), |(before, best), value| (best, best.max(before + value))).1
        },
    },
    Mistake {
        name: "best stretch restarts at any negative value",
        description: "N in 1..10^5; A[N] in -1000..1000",
        narrowed: "N in 1..3; A[N] in -5..5",
        differs: |input| {
            let values = input.list();
            let best = |restarts: fn(i64, i64) -> bool| {
                let step = |(sum, best): (i64, i64), &value: &i64| {
                    (if restarts(sum + value, value) { 0 } else { sum + value }, best.max(sum + value))
                };
                values.iter().fold((0, i64::MIN), step).1
            };
            best(|_, value| value < 0) != best(|sum, _| sum < 0)
        },
    },
    Mistake {
        name: "increasing subsequence allows ties",
        description: "N in 1..1000; A[N] in 1..10^9",
        narrowed: "N in 1..3; A[N] in 1..4",
        differs: |input| {
            let values = input.list();
            longest_rise(&values, 0) != longest_rise(&values, 1)
        },
    },
    Mistake {
        name: "largest product forgets two negatives",
        description: "N in 3..10^5; A[N] in -1000..1000",
        narrowed: "N in 3..4; A[N] in -3..3",
        differs: |input| {
            let mut values = input.list();
            values.sort_unstable();
            values[0] * values[1] * values[values.len() - 1] > values.iter().rev().take(3).product()
        },
    },
    Mistake {
        name: "two pointers over negative values",
        description: "N in 1..10^5, S in 1..10^6; A[N] in -1000..1000",
        narrowed: "N in 1..3, S in 1..4; A[N] in -3..3",
        differs: |input| {
            let (count, wanted) = (input.count(), input.int());
            let values = input.ints(count);
            let (mut start, mut sum, mut found) = (0, 0, false);
            for value in &values {
                sum += value;
                while sum > wanted {
                    (sum, start) = (sum - values[start], start + 1);
                }
                found |= sum == wanted;
            }
            found
                != (1..=count)
                    .any(|length| values.windows(length).any(|part| part.iter().sum::<i64>() == wanted))
        },
    },
    Mistake {
        name: "each swap is taken to mend two places",
        description: "N in 1..10^5; P[N] in 1..N where P is a permutation",
        narrowed: "N in 1..5; P[N] in 1..N where P is a permutation",
        differs: |input| {
            let mut places = input.list();
            let misplaced = places.iter().zip(1..).filter(|(place, own)| *place != own).count();
            let mut swaps = 0;
            for at in 0..places.len() {
                while let target = places[at] as usize - 1
                    && target != at
                {
                    places.swap(at, target);
                    swaps += 1;
                }
            }
            swaps != misplaced.div_ceil(2)
        },
    },
    Mistake {
        name: "sum in 32 bits",
        description: "N in 1..10^5; A[N] in 1..10^9",
        narrowed: "N in 1..3; A[N] in {1, 147483640..147483660, 10^9-3..10^9}",
        differs: |input| input.list().iter().sum::<i64>() > i32::MAX.into(),
    },
    Mistake {
        name: "dice: sum in 32 bits",
        description: DICE,
        narrowed: "N in 2900..2960; F[6] in 49..50",
        differs: |input| {
            let (side, faces) = (input.int(), input.ints(6));
            dice(side, &faces, best_corner(&faces)) > i32::MAX.into()
        },
    },
    Mistake {
        name: "dice: opposite faces show together",
        description: DICE,
        narrowed: "N in 1..2; F[6] in 1..3",
        differs: |input| {
            let (side, faces) = (input.int(), input.ints(6));
            let mut sorted = faces.clone();
            sorted.sort_unstable();
            dice(side, &faces, [sorted[0], sorted[1], sorted[2]]) != dice(side, &faces, best_corner(&faces))
        },
    },
];
