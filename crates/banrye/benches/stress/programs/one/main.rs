use std::io::{read_to_string, stdin};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<u64>().unwrap());
    let n = numbers.next().unwrap();
    let mut faces: Vec<u64> = numbers.collect();
    if n > 1 {
        faces = (0..3).map(|i| faces[i].min(faces[5 - i])).collect();
    }
    faces.sort();
    let least = |count: usize| faces[..count].iter().sum::<u64>();
    if n == 1 {
        println!("{}", least(5));
    } else {
        let inner = n - 2;
        println!("{}", 4 * least(3) + (8 * inner + 4) * least(2) + (4 * inner + 5 * inner * inner) * least(1));
    }
}
