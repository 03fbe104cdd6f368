//! Inputs as text: one JSON value on a line for each argument, and one call after another. A design problem has
//! a line of method names and a line of their arguments.

use banrye_text::{Phrase, clip, phrase};

use crate::{Function, Interface, Parameter, Type, Value};

/// A call that is wider than this is shown with each argument on a line of its own.
const COLUMNS: usize = 90;

impl Interface {
    /// How many lines of an input one call takes.
    pub fn lines_per_call(&self) -> usize {
        if self.methods.is_some() { 2 } else { self.entry.parameters.len() }
    }

    /// The calls of a text from a person or a program, each as the values of its lines. Types are not checked.
    pub fn read(&self, text: &str) -> Result<Vec<Vec<Value>>, Phrase> {
        let values = Value::lines(text).or_else(|mistake| self.read_written(text).ok_or(mistake))?;
        let (each, name) = (self.lines_per_call(), self.name());
        let found = values.len();
        if found == 0 || found % each != 0 {
            return Err(match self.methods {
                Some(_) => phrase!(
                    "`{name}` takes a line of method names and a line of their arguments, and the number of lines is {found}",
                    "`{name}`의 입력은 메서드 이름 한 줄과 인자 한 줄인데 {found}줄이 있습니다"
                ),
                None => phrase!(
                    "a call of `{name}` takes one line for each of its {each} arguments, and the number of lines is {found}",
                    "`{name}` 호출은 인자 {each}개를 한 줄에 하나씩 받는데 {found}줄이 있습니다"
                ),
            });
        }
        let mut values = values.into_iter();
        Ok((0..found / each).map(|_| values.by_ref().take(each).collect()).collect())
    }

    /// The arguments of one call that is written as we show it, or as LeetCode does: `nums = [1,2], k = 3`.
    fn read_written(&self, text: &str) -> Option<Vec<Value>> {
        let (parameters, text) = (&self.entry.parameters, text.trim());
        let in_brackets = || text.strip_prefix(self.name())?.strip_prefix('(')?.strip_suffix(')');
        let (mut rest, mut arguments) = (in_brackets().unwrap_or(text), vec![None; parameters.len()]);
        // Bare values are left to the error of the usual form.
        (self.methods.is_none() && (in_brackets().is_some() || text.starts_with(char::is_alphabetic)))
            .then_some(())?;
        for place in 0..parameters.len() {
            let named = rest.split_once('=').and_then(|(name, after)| {
                Some((parameters.iter().position(|parameter| parameter.name == name.trim())?, after))
            });
            let (place, after) = named.unwrap_or((place, rest));
            let (value, after) = Value::leading(after)?;
            (arguments[place], rest) = (Some(value), after.trim_start().strip_prefix(',').unwrap_or(after));
        }
        rest.trim().is_empty().then(|| arguments.into_iter().collect())?
    }

    /// The text of each call in a clean input.
    pub fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let each = self.lines_per_call();
        let ends = text.match_indices('\n').skip(each - 1).step_by(each).map(|(at, _)| at + 1);
        ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end])).collect()
    }

    /// Each function that a call runs, with its arguments: one, or a constructor and then methods.
    pub fn steps<'a>(&'a self, call: &'a [Value]) -> Result<Vec<(&'a Function, &'a [Value])>, Phrase> {
        let (Some(methods), class) = (&self.methods, self.name()) else {
            return Ok(vec![(&self.entry, call)]);
        };
        let malformed = || {
            phrase!(
                "expected a list of names that begins with \"{class}\", and a list of as many lists of arguments",
                "\"{class}\"(으)로 시작하는 이름의 배열과, 같은 개수의 인자 배열이 있어야 합니다"
            )
        };
        let [Value::List(names), Value::List(arguments)] = call else { return Err(malformed()) };
        if names.is_empty() || names.len() != arguments.len() {
            return Err(malformed());
        }
        let step = |(at, pair): (usize, (&Value, &'a Value))| match pair {
            (Value::Text(name), Value::List(arguments)) if at > 0 || self.method(name).is_none() => {
                let function = if at == 0 { Some(&self.entry) } else { self.method(name) };
                function.map(|function| (function, &arguments[..])).ok_or_else(|| {
                    let (name, known) = (clip(name, 40), methods.iter().map(|method| method.name.as_str()));
                    let known = known.collect::<Vec<_>>().join(", ");
                    phrase!(
                        "`{class}` has no method `{name}` that can be called; it has {known}",
                        "`{class}`에는 호출할 수 있는 `{name}` 메서드가 없습니다. 있는 메서드: {known}"
                    )
                })
            }
            _ => Err(malformed()),
        };
        names.iter().zip(arguments).enumerate().map(step).collect()
    }

    /// Refuses a call whose values do not fit the declared types.
    pub fn refuse_misfit(&self, call: &[Value]) -> Result<(), Phrase> {
        for (function, arguments) in self.steps(call)? {
            let (name, most, given) = (&function.name, function.parameters.len(), arguments.len());
            if !(function.required()..=most).contains(&given) {
                return Err(phrase!(
                    "the number of arguments of `{name}` is {most}, not {given}",
                    "`{name}`의 인자는 {given}개가 아니라 {most}개입니다"
                ));
            }
            let mut has_tree = false;
            for (parameter, value) in function.parameters.iter().zip(arguments) {
                let is_lone_node = parameter.kind == Type::Tree && value.items().is_none() && !has_tree;
                if let Some(part) = parameter.kind.misfit(value).or(is_lone_node.then_some(value)) {
                    return Err(parameter.refusal(part));
                }
                has_tree |= parameter.kind == Type::Tree;
            }
        }
        Ok(())
    }

    /// The calls of a clean input as a person would write them, such as `solution(n=2, lost=[1])`.
    pub fn show(&self, text: &str) -> String {
        let mut shown = String::new();
        for call in self.read(text).unwrap_or_default() {
            for (function, arguments) in self.steps(&call).unwrap_or_default() {
                shown += &function.show(arguments);
                shown.push('\n');
            }
        }
        shown
    }
}

impl Function {
    /// One call of it, such as `get(key=1)`.
    pub fn show(&self, arguments: &[Value]) -> String {
        let named =
            self.parameters.iter().zip(arguments).map(|(each, value)| format!("{}={value}", each.name));
        let (name, named) = (&self.name, named.collect::<Vec<_>>());
        match named.join(", ") {
            line if name.len() + line.len() <= COLUMNS || named.len() == 1 => format!("{name}({line})"),
            _ => format!("{name}(\n  {})", named.join(",\n  ")),
        }
    }
}

impl Parameter {
    fn refusal(&self, part: &Value) -> Phrase {
        let (name, declared, part) = (&self.name, &self.declared, part.to_string());
        let part = clip(&part, 40);
        if declared.is_empty() {
            return phrase!(
                "{part} does not fit `{name}`, by the type that the other program or the examples give it",
                "{part}은(는) 다른 프로그램이나 예제가 정한 `{name}`의 타입에 맞지 않습니다"
            );
        }
        phrase!(
            "{part} does not fit `{name}`, whose type is `{declared}`",
            "{part}은(는) `{name}`의 타입 `{declared}`에 맞지 않습니다"
        )
    }
}

impl Value {
    /// The values of a text that has one on each line. Blank lines are passed over.
    pub fn lines(text: &str) -> Result<Vec<Self>, Phrase> {
        let value = |(number, line): (usize, &str)| {
            Self::parse(line).map_err(|cause| phrase!("line {number}: {cause}", "{number}번째 줄: {cause}"))
        };
        (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).map(value).collect()
    }

    /// A text with each of these values on a line.
    pub fn text_of(values: &[Self]) -> String {
        values.iter().map(|value| format!("{value}\n")).collect()
    }
}
