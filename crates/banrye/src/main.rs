//! The banrye command line: arguments, reports and progress.

mod commands;
mod failure;

use std::process::ExitCode;

use banrye_text::Language;
use clap::Parser;

#[derive(Parser)]
#[command(name = "banrye", version)]
struct Cli {
    #[arg(long, global = true, value_parser = ["en", "ko"])]
    lang: Option<String>,
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    if cli.lang.as_deref() == Some("ko") {
        Language::Korean.choose();
    }
    cli.command.run().unwrap_or_else(failure::Failure::report).into()
}
