use banrye_solvers::matchsticks::{Error, Number, Rules, STANDARD_COSTS, largest, smallest};
use fastrand::Rng;

/// For each count of sticks up to `most`: the smallest and the largest number, by the textbook table.
fn by_table(digits: &[u8], costs: [u8; 10], most: usize) -> Vec<[Option<String>; 2]> {
    let mut table: Vec<[Option<String>; 2]> = Vec::new();
    for sticks in 0..=most {
        let mut numbers = Vec::new();
        for &digit in digits {
            match sticks.checked_sub(costs[usize::from(digit)].into()) {
                Some(0) if digit > 0 => numbers.push(digit.to_string()),
                Some(rest) => {
                    numbers.extend(table[rest].iter().flatten().map(|head| format!("{head}{digit}")))
                }
                None => {}
            }
        }
        numbers.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        table.push([numbers.first().cloned(), numbers.last().cloned()]);
    }
    table
}

fn written(numbers: [Option<Number>; 2]) -> [Option<String>; 2] {
    numbers.map(|number| number.map(|number| number.to_string()))
}

/// Rules of every temper: cheap, dear, nearly equal, and with a common factor.
fn random_rules(rng: &mut Rng) -> (Vec<u8>, [u8; 10]) {
    let factor = [1, 1, 1, 2, 7][rng.usize(..5)];
    let most = rng.u8(1..=50 / factor);
    let least = rng.u8(1..=most);
    let mut digits: Vec<u8> = (0..10).collect();
    rng.shuffle(&mut digits);
    digits.truncate([1, 2, 2, 3, 4, 10][rng.usize(..6)]);
    (digits, std::array::from_fn(|_| factor * rng.u8(least..=most)))
}

fn assert_matches_table(digits: &[u8], costs: [u8; 10], most: usize) {
    let rules = Rules::new(digits.iter().copied(), costs).unwrap();
    for (sticks, expected) in (0..).zip(by_table(digits, costs, most)) {
        assert_eq!(written([rules.smallest(sticks), rules.largest(sticks)]), expected, "{sticks} {rules:?}");
    }
}

#[test]
fn the_closed_forms_match_counting_up_from_one() {
    let mut found = [[None; 2]; 44];
    for number in 1..1_000_000_u32 {
        let sticks: u8 =
            number.to_string().bytes().map(|digit| b"6255456376"[usize::from(digit - b'0')] - b'0').sum();
        let [first, last] = &mut found[usize::from(sticks)];
        (*first, *last) = (first.or(Some(number)), Some(number));
    }
    for (sticks, found) in (0..=42).zip(found) {
        let [first, last] = found.map(|number| number.map(|number| number.to_string()));
        let [least, most] = written([smallest(sticks), largest(sticks)]);
        assert_eq!(least, first);
        // From 14 sticks on, the largest number has seven digits.
        assert!(sticks >= 14 || most == last, "{sticks}");
    }
}

#[test]
fn the_closed_forms_match_the_table_and_the_general_method() {
    for (sticks, expected) in (0..).zip(by_table(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9], STANDARD_COSTS, 1000)) {
        assert_eq!(written([smallest(sticks), largest(sticks)]), expected);
    }
    let rules = Rules::new(0..10, STANDARD_COSTS).unwrap();
    for sticks in (0..100).flat_map(|near| [near, 10_u64.pow(18) - near, u64::MAX - near]) {
        assert_eq!([smallest(sticks), largest(sticks)], [rules.smallest(sticks), rules.largest(sticks)]);
    }
}

#[test]
fn any_digits_at_any_costs_match_the_table() {
    let mut rng = Rng::with_seed(6);
    for round in 0..400 {
        let (digits, costs) = random_rules(&mut rng);
        assert_matches_table(&digits, costs, if round % 10 == 0 { 3000 } else { 200 });
    }
}

#[test]
fn the_costs_that_settle_last_match_the_table() {
    for costs in [[49, 50, 50], [50, 49, 50], [1, 50, 49], [50, 1, 2], [2, 50, 49], [48, 49, 50], [1, 50, 50]]
    {
        assert_matches_table(&[0, 1, 2], std::array::from_fn(|digit| costs[digit % 3]), 5200);
    }
}

/// Far enough out, more sticks in a multiple of the right cost only lengthen a run. That ties the answers
/// for huge counts to ones that the table can check.
#[test]
fn huge_numbers_are_small_ones_with_a_longer_run() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..60 {
        let (digits, costs) = random_rules(&mut rng);
        let rules = Rules::new(digits.clone(), costs).unwrap();
        let allowed = || digits.iter().map(|&digit| u64::from(costs[usize::from(digit)]));
        let table = by_table(&digits, costs, 6000);
        for (side, step) in [allowed().max().unwrap(), allowed().min().unwrap()].into_iter().enumerate() {
            let (small, added) = (rng.u64(5900..=6000), rng.u64(1..10_u64.pow(18) / step));
            let expected = table[small as usize][side].as_ref().map(|number| {
                let runs = number.as_bytes().chunk_by(u8::eq).map(|run| (run[0] - b'0', run.len() as u64));
                let mut runs: Vec<_> = runs.collect();
                let growing = runs.iter_mut().filter(|run| u64::from(costs[usize::from(run.0)]) == step);
                growing.max_by_key(|run| run.1).unwrap().1 += added;
                runs
            });
            let huge = [Rules::smallest, Rules::largest][side](&rules, small + added * step);
            let runs = huge
                .as_ref()
                .map(|number| number.runs().iter().map(|run| (run.digit(), run.count())).collect());
            assert_eq!(runs, expected, "{rules:?}");
            assert_eq!(
                huge.map(|number| number.length()),
                runs.map(|runs| runs.iter().map(|run| run.1).sum())
            );
        }
    }
}

#[test]
fn the_samples_of_abc118_d_are_answered() {
    let most = |sticks, digits: &[u8]| {
        Rules::new(digits.to_vec(), STANDARD_COSTS).unwrap().largest(sticks).unwrap().to_string()
    };
    assert_eq!(most(20, &[3, 7, 8, 4]), "777773");
    assert_eq!(most(15, &[5, 4, 6]), "654");
    assert_eq!(most(101, &[9, 8, 7, 6, 5, 4, 3, 2, 1]), format!("7{}", "1".repeat(49)));
}

#[test]
fn the_most_sticks_there_can_be_overflow_nothing() {
    let rules = Rules::new([0, 9], [1; 10]).unwrap();
    assert_eq!(
        [rules.smallest(u64::MAX), rules.largest(u64::MAX)].map(|n| n.unwrap().length()),
        [u64::MAX; 2]
    );
}

#[test]
fn bad_rules_are_refused() {
    assert_eq!(Rules::new([], STANDARD_COSTS).unwrap_err(), Error::NoDigits);
    assert_eq!(Rules::new([1, 10], STANDARD_COSTS).unwrap_err(), Error::NotADigit(10));
    assert_eq!(Rules::new([1], [0; 10]).unwrap_err(), Error::CostOutOfRange(0));
    assert_eq!(Rules::new([1], [51; 10]).unwrap_err().to_string(), "a digit takes 1 to 50 sticks, not 51");
    let rules = Rules::new([1], [50; 10]).unwrap();
    assert_eq!([0, 1, 10].map(|digit| rules.cost(digit)), [None, Some(50), None]);
}
