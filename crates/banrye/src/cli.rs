//! Parsing the arguments, with help and errors in the user's language.

use std::ffi::OsString;

use banrye_text::{Language, Phrase, tr, visible};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;
use crate::failure::Failure;

#[derive(Parser)]
#[command(name = "banrye", version, arg_required_else_help = true, max_term_width = 110)]
#[command(about = tr!(
    "Finds the smallest input on which your solution to an algorithm problem fails",
    "알고리즘 풀이가 틀리는 가장 작은 입력, 반례를 찾습니다"
))]
#[command(after_help = tr!(
    "Try:\n  banrye serve\n  banrye check mine.cpp --reference accepted.py --statement problem.html\n  banrye check Main.java --problem dice\n  banrye check mine.cpp --reference brute.py --input \"N in 1..10^5; A[N] in -1000..1000\"",
    "예:\n  banrye serve\n  banrye check mine.cpp --reference accepted.py --statement problem.html\n  banrye check Main.java --problem dice\n  banrye check mine.cpp --reference brute.py --input \"N in 1..10^5; A[N] in -1000..1000\""
))]
struct Cli {
    // Read ahead of clap, by `language`; declared so that it is accepted and listed.
    #[arg(long, global = true, value_parser = ["en", "ko"], display_order = 900)]
    #[arg(help = tr!("The language of messages [default: the locale's]", "메시지의 언어 [기본값: 로캘의 언어]"))]
    lang: Option<String>,
    #[command(subcommand)]
    command: Command,
}

/// The command that the user asked for, or `None` once help or the version has been shown.
pub(crate) fn parse() -> Result<Option<Command>, Failure> {
    // Shells on Windows leave `*.cpp` to the program.
    let arguments: Vec<OsString> = wild::args_os().collect();
    language(&arguments).choose();
    let error = match definition()
        .try_get_matches_from(arguments)
        .and_then(|matches| Cli::from_arg_matches(&matches))
    {
        Ok(cli) => return Ok(Some(cli.command)),
        Err(error) => error,
    };
    if !error.use_stderr() {
        error.print()?;
        return Ok(None);
    }
    if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.print()?;
        return Err(Failure::Shown);
    }
    let message = match Language::current() {
        Language::English => error.to_string().trim_start_matches("error: ").trim_end().to_owned(),
        Language::Korean => in_korean(&error),
    };
    Err(Phrase::verbatim(visible(&message)).into())
}

/// The whole command line, for parsing, completions and the man page.
pub(crate) fn definition() -> clap::Command {
    match Language::current() {
        Language::English => Cli::command(),
        Language::Korean => {
            let version = Arg::new("version")
                .short('V')
                .long("version")
                .action(ArgAction::Version)
                .help("버전을 보여 줍니다");
            korean_help(Cli::command().disable_version_flag(true).arg(version))
        }
    }
}

fn language(arguments: &[OsString]) -> Language {
    let words =
        || arguments.iter().map(|argument| argument.to_string_lossy()).take_while(|word| word != "--");
    let flag = words().zip(words().skip(1).chain(["".into()])).find_map(|(word, next)| {
        match word.strip_prefix("--lang") {
            Some("") => Some(next.into_owned()),
            Some(rest) => rest.strip_prefix('=').map(str::to_owned),
            None => None,
        }
    });
    let locale = || {
        ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .filter_map(|name| std::env::var(name).ok())
            .find(|value| !value.is_empty())
            .or_else(sys_locale::get_locale)
    };
    match flag.or_else(locale) {
        Some(name) if name.split(['_', '-', '.']).next() == Some("ko") => Language::Korean,
        _ => Language::English,
    }
}

/// Replaces the words that clap puts in help by itself.
fn korean_help(command: clap::Command) -> clap::Command {
    let style = *command.get_styles().get_usage();
    let help = Arg::new("help").short('h').long("help").action(ArgAction::Help).help("도움말을 보여 줍니다");
    command
        .help_template(format!(
            "{{about-with-newline}}\n{style}사용법:{style:#} {{usage}}\n\n{{all-args}}{{after-help}}"
        ))
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .subcommand_help_heading("명령")
        .arg(help)
        .mut_args(|arg| {
            let heading = if arg.is_positional() { "인자" } else { "옵션" };
            let arg = if arg.get_action().takes_values() {
                arg.hide_possible_values(true).hide_default_value(true)
            } else {
                arg
            };
            if arg.get_help_heading().is_some() { arg } else { arg.help_heading(heading) }
        })
        .mut_subcommands(korean_help)
}

fn in_korean(error: &clap::Error) -> String {
    let part = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let (argument, value) =
        (part(ContextKind::InvalidArg).unwrap_or_default(), part(ContextKind::InvalidValue));
    let mut lines = vec![match (error.kind(), value) {
        (ErrorKind::UnknownArgument, _) => format!("알 수 없는 인자입니다: {argument}"),
        (ErrorKind::InvalidSubcommand, _) => {
            format!("알 수 없는 명령입니다: {}", part(ContextKind::InvalidSubcommand).unwrap_or_default())
        }
        (ErrorKind::MissingSubcommand, _) => "명령을 지정하세요".to_owned(),
        (ErrorKind::MissingRequiredArgument, _) => format!("필요한 인자가 빠졌습니다: {argument}"),
        (ErrorKind::ArgumentConflict, _) => {
            format!("함께 쓸 수 없습니다: {argument}, {}", part(ContextKind::PriorArg).unwrap_or_default())
        }
        (ErrorKind::InvalidValue, None) => format!("값이 필요합니다: {argument}"),
        (_, Some(value)) => format!("{argument}에 쓸 수 없는 값입니다: {value}"),
        _ => format!("인자가 잘못되었습니다: {argument}"),
    }];
    lines.extend(
        std::error::Error::source(error)
            .and_then(|cause| cause.downcast_ref::<Phrase>())
            .map(|cause| format!("  {cause}")),
    );
    lines.extend(part(ContextKind::ValidValue).map(|values| format!("  쓸 수 있는 값: {values}")));
    let suggested = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand].into_iter().find_map(part);
    lines.extend(suggested.map(|name| format!("  비슷한 것: {name}")));
    lines.extend(part(ContextKind::Usage).map(|usage| usage.replacen("Usage:", "\n사용법:", 1)));
    lines.push("\n도움말은 --help로 볼 수 있습니다.".to_owned());
    lines.join("\n")
}
