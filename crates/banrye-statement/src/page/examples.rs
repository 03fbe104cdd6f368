//! The samples of a program, and the examples of a function.

use banrye_call::Value;

use super::line::{Line, Section, Style, unmarked};

/// An input and its right output, as a statement shows them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The input, with a line break at its end.
    pub input: String,
    /// The output, likewise.
    pub output: String,
}

/// One example of a call, in the statement's own spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// Each argument's name, which may be empty, and its text.
    pub arguments: Vec<(String, String)>,
    /// What the call returns.
    pub answer: String,
    /// Whether it is a row of a table, where strings may lack their quotes.
    pub is_row: bool,
}

impl Example {
    /// Most values are JSON. The rest have a language's own spelling, or in a table are bare text or `5,500`.
    /// `is_text` is whether the value is known to be a string, or known not to be.
    pub fn value(&self, text: &str, is_text: Option<bool>) -> Option<Value> {
        let respelt = || {
            text.replace(['\'', '“', '”', '‘', '’'], "\"").replace("True", "true").replace("False", "false")
        };
        match Value::parse(text).or_else(|_| Value::parse(&respelt())) {
            Ok(Value::Number(digits)) if is_text == Some(true) && self.is_row => Some(Value::Text(digits)),
            Ok(value) => Some(value),
            Err(_) if !self.is_row || text.starts_with('[') => None,
            Err(_) if is_text != Some(true) && pattern!(r"^-?[1-9]\d{0,2}(,\d{3})+$").is_match(text) => {
                Some(Value::Number(text.replace(',', "")))
            }
            Err(_) => {
                let unquoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
                (is_text != Some(false)).then(|| Value::Text(unquoted.unwrap_or(text).to_owned()))
            }
        }
    }
}

/// The first block under each sample's heading. Some pages list all the inputs before the outputs.
pub(super) fn samples(lines: &[Line]) -> Vec<Sample> {
    let block = |part: &[Line]| {
        let text = unmarked(&part.iter().find(|line| line.style == Style::Verbatim)?.text);
        let lines = text.trim_matches('\n').trim_end().lines();
        Some((part[0].section, lines.map(|line| format!("{}\n", line.trim_end())).collect::<String>()))
    };
    let parts = lines.chunk_by(|_, next| next.style != Style::Heading);
    let parts = parts.filter(|part| matches!(part[0].section, Section::SampleInput | Section::SampleOutput));
    let blocks: Vec<_> = parts.filter_map(block).collect();
    let of =
        |wanted| blocks.iter().filter(move |(section, _)| *section == wanted).map(|(_, text)| text.clone());
    let (mut inputs, mut outputs): (Vec<_>, Vec<_>) =
        (of(Section::SampleInput).collect(), of(Section::SampleOutput).collect());
    // An explanation may have blocks that look like a sample's, and then only neighbours belong together.
    if !inputs.is_empty() && inputs.len() != outputs.len() {
        let pairs =
            blocks.windows(2).filter(|pair| pair[0].0 == Section::SampleInput && pair[1].0 != pair[0].0);
        (inputs, outputs) = pairs.map(|pair| (pair[0].1.clone(), pair[1].1.clone())).unzip();
    }
    if inputs.is_empty() {
        inputs.resize(outputs.len(), String::new());
    }
    // SWEA shows only the start of a long sample.
    let is_whole = |text: &str| {
        !pattern!(r"\n(?:\.\.\.|…|\. \. \.)\n$").is_match(text)
            || text.lines().all(|line| line.chars().count() == 3)
    };
    let pairs = inputs.into_iter().zip(outputs).filter(|(input, _)| is_whole(input));
    pairs.map(|(input, output)| Sample { input, output }).collect()
}

/// The samples of those few problems on Programmers that read standard input.
pub(super) fn numbered_samples(text: &str) -> Vec<Sample> {
    let block = pattern!(r"(?:입력 #\d+\n+([^\n](?:.|\n.)*)\n+)?(?:출력 #\d+|출력 예시)\n+([^\n](?:.|\n.)*)");
    let sample = |found: regex_lite::Captures| Sample {
        input: found.get(1).map_or(String::new(), |input| format!("{}\n", input.as_str())),
        output: format!("{}\n", &found[2]),
    };
    if text.contains("출력 #") || text.contains("출력 예시") {
        block.captures_iter(text).map(sample).collect()
    } else {
        Vec::new()
    }
}

pub(super) fn examples(lines: &[Line], text: &str) -> Vec<Example> {
    Some(rows(lines)).filter(|rows| !rows.is_empty()).unwrap_or_else(|| written(text))
}

fn is_answer(header: &str) -> bool {
    matches!(&*header.to_lowercase(), "result" | "return" | "answer")
}

/// Programmers has a table under 입출력 예, with a column for each argument and then the answer.
fn rows(lines: &[Line]) -> Vec<Example> {
    let cells = |line: &Line| -> Option<Vec<String>> {
        let text = unmarked(&line.text);
        // Where the site's Markdown went wrong, the rows follow their table as text.
        let piped = text.trim().strip_prefix('|').and_then(|text| text.strip_suffix('|'));
        let text = piped.map_or(text.clone(), |piped| piped.replace(" | ", "\t"));
        (line.style == Style::Prose && text.contains('\t'))
            .then(|| text.split('\t').map(|cell| cell.trim().to_owned()).collect())
    };
    let has_heading = lines.iter().any(|line| line.section == Section::Examples);
    let is_header = |line: &Line| {
        cells(line).is_some_and(|cells| match has_heading {
            true => line.section == Section::Examples && line.text.contains(char::is_alphabetic),
            false => cells.last().is_some_and(|last| is_answer(last)),
        })
    };
    let mut rows: Vec<_> = lines.iter().skip_while(|line| !is_header(line)).map_while(cells).collect();
    if rows.len() < 2 {
        return Vec::new();
    }
    if pattern!(r"^(?:예|#|예제|입출력 예)\s*#?\d+$").is_match(&rows[1][0])
        || matches!(&*rows[0][0], "예제" | "번호")
    {
        rows.iter_mut().for_each(|row| _ = row.remove(0));
    }
    // Columns after the answer only explain it.
    if let Some(answer) = rows[0].iter().rposition(|cell| is_answer(cell)).filter(|at| *at > 0) {
        rows.iter_mut().for_each(|row| row.truncate(answer + 1));
    }
    let header = rows.remove(0);
    let name = |cell: &String| {
        pattern!(r"[A-Za-z_]\w*").find_iter(cell).last().map_or("", |name| name.as_str()).to_owned()
    };
    let example = |mut row: Vec<String>| {
        let answer = row.pop().filter(|_| !row.is_empty())?;
        Some(Example { arguments: header.iter().map(name).zip(row).collect(), answer, is_row: true })
    };
    rows.into_iter().filter_map(example).collect()
}

/// LeetCode has `Input: a = 1, b = [2]` and `Output: 3`; or for a design problem, two lists under `Input`.
fn written(text: &str) -> Vec<Example> {
    let mut examples = Vec::new();
    for part in pattern!(r"(?m)^[\s*]*(?:Input\b|입력:)[:*]*").split(text).skip(1) {
        let Some(output) = pattern!(r"(?m)^[\s*]*(?:Output\b|출력:)[:*]*").find(part) else { continue };
        let (mut rest, mut arguments) = (part[..output.start()].trim(), Vec::new());
        while !rest.is_empty() {
            let label = pattern!(r"^(\w+)\s*[=:]").captures(rest);
            let value = &rest[label.as_ref().map_or(0, |label| label[0].len())..];
            let after = Value::leading(value).map_or("", |(_, after)| after);
            let name = label.map(|label| label[1].to_owned()).unwrap_or_default();
            arguments.push((name, value[..value.len() - after.len()].trim().to_owned()));
            rest = after.trim_start_matches([',', ' ', '\n', '\t']);
        }
        let answer = part[output.end()..].trim_start();
        // An answer is one line, unless it is a list that goes on below.
        let length = Value::leading(answer).map_or(0, |(_, after)| answer.len() - after.len());
        let end = answer[length..].find('\n').map_or(answer.len(), |more| length + more);
        examples.push(Example { arguments, answer: answer[..end].trim().to_owned(), is_row: false });
    }
    examples
}
