fn main() {
    for line in std::io::read_to_string(std::io::stdin()).unwrap().lines().skip(1) {
        println!("{}", line.split(' ').map(|word| word.parse::<u32>().unwrap()).sum::<u32>());
    }
}
