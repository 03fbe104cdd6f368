//! Choosing a Korean particle by the sound before it.
//!
//! A message cannot know how a name or a number ends, so it is written with both forms, as in `{name}을(를)`.

/// How each is written in a message, after a consonant, and after a vowel.
const PARTICLES: [[&str; 3]; 6] = [
    ["을(를)", "을", "를"],
    ["이(가)", "이", "가"],
    ["은(는)", "은", "는"],
    ["와(과)", "과", "와"],
    ["(이)라", "이라", "라"],
    ["(으)로", "으로", "로"],
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sound {
    Vowel,
    /// The consonant ㄹ, which takes 로 as a vowel does.
    Rieul,
    Consonant,
}

/// The message with one form of each particle.
pub fn with_particles(mut message: String) -> String {
    for [both, after_consonant, after_vowel] in PARTICLES {
        let mut from = 0;
        while let Some(at) = message[from..].find(both).map(|at| from + at) {
            let chosen = match last_sound(&message[..at]) {
                Sound::Vowel => after_vowel,
                Sound::Rieul if after_vowel == "로" => after_vowel,
                _ => after_consonant,
            };
            message.replace_range(at..at + both.len(), chosen);
            from = at + chosen.len();
        }
    }
    message
}

/// How a text ends when it is read aloud. Quotes and other signs are not read.
fn last_sound(text: &str) -> Sound {
    let text = text.trim_end_matches(|letter: char| !letter.is_alphanumeric());
    match text.chars().next_back() {
        // A syllable's code counts its 28 possible endings last, of which the first is none and the ninth is ㄹ.
        Some(syllable @ '가'..='힣') => match (u32::from(syllable) - u32::from('가')) % 28 {
            0 => Sound::Vowel,
            8 => Sound::Rieul,
            _ => Sound::Consonant,
        },
        Some('1' | '7' | '8') => Sound::Rieul,
        Some('0' | '3' | '6') => Sound::Consonant,
        _ => last_sound_in_english(
            text.rsplit(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or_default(),
        ),
    }
}

/// A guess from the spelling, as Korean takes over English words.
fn last_sound_in_english(word: &str) -> Sound {
    let (is_vowel, lower) = (|letter: &u8| b"aeiouy".contains(letter), word.to_ascii_lowercase());
    let is_spelled_out = !lower.bytes().any(|letter| is_vowel(&letter)) || word.len() == 1;
    match lower.as_bytes() {
        [.., b'r'] if is_spelled_out => Sound::Rieul,
        [.., b'l'] | [.., b'l', b'e'] => Sound::Rieul,
        [.., b'm' | b'n'] | [.., b'm' | b'n', b'e'] => Sound::Consonant,
        _ if is_spelled_out => Sound::Vowel,
        [.., b'n', b'g'] | [.., b'c', b'k'] => Sound::Consonant,
        [.., before, b'p' | b't' | b'k' | b'b'] if is_vowel(before) => Sound::Consonant,
        _ => Sound::Vowel,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_takes_the_form_that_a_reader_would_say() {
        for (words, particles) in [
            ("코드 2 9 ref.py `nums` Main.java mine.cpp K checker list x_i", "를 가 는 와 라 로"),
            ("입력 10 3 N `len(n)` a.fail.in input stack name string", "을 이 은 과 이라 으로"),
            ("파일 1 7 \"8\" R problem.html file", "을 이 은 과 이라 로"),
        ] {
            for word in words.split(' ') {
                let chosen = PARTICLES
                    .map(|[both, ..]| with_particles(format!("{word}{both}"))[word.len()..].to_owned());
                assert_eq!(chosen.join(" "), particles, "{word}");
            }
        }
    }

    #[test]
    fn every_particle_of_a_message_is_chosen() {
        assert_eq!(with_particles("이(가) 1을(를) 2을(를) 3(으)로".to_owned()), "가 1을 2를 3으로");
    }
}
