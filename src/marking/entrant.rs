//! Who is marked: a command, and the folder that it runs in.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    str::FromStr,
    time::Duration,
};

use anyhow::{Context, ensure};

use super::process::AgentProcess;
use crate::level::printable;

const SCRIPT_EXTENSIONS: [&str; 7] = ["jar", "java", "js", "pl", "py", "rb", "sh"];

/// The command line that starts an agent. It is split as a shell would split it, but no shell runs it.
#[derive(Clone)]
pub struct AgentCommand {
    pub typed: String,
    program: String,
    arguments: Vec<String>,
}

impl FromStr for AgentCommand {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        // On Windows a backslash is part of a path, and escapes nothing.
        let escaped = if cfg!(windows) { typed.replace('\\', "\\\\") } else { typed.into() };
        let words = shlex::split(&escaped).ok_or("a quote in the command is not closed")?;
        let mut words = words.into_iter().map(with_home);
        let program = words.next().ok_or("the command is empty")?;
        Ok(Self { typed: typed.into(), program, arguments: words.collect() })
    }
}

/// Puts the home folder in place of a `~` that begins a path.
fn with_home(word: String) -> String {
    let rest = word.strip_prefix('~').filter(|rest| rest.chars().next().is_none_or(std::path::is_separator));
    match rest.zip(env::home_dir()) {
        Some((rest, home)) => format!("{}{rest}", home.display()),
        None => word,
    }
}

impl AgentCommand {
    /// Returns a word of the command that only a shell would understand.
    pub fn shell_syntax(&self) -> Option<&str> {
        let is_an_operator =
            |word: &&String| ["&&", "||", "|", ";", "<", ">", ">>", "2>", "2>&1"].contains(&word.as_str());
        self.arguments.iter().find(is_an_operator).map(String::as_str)
    }

    /// Returns the file that an interpreter is given to run, as in `python3 agent.py` or `java -jar agent.jar`.
    fn script(&self) -> Option<&str> {
        let first = self.arguments.iter().find(|word| *word != "-jar")?;
        let extension = Path::new(first).extension()?.to_str()?;
        (SCRIPT_EXTENSIONS.contains(&extension) && !first.starts_with('-')).then_some(first)
    }
}

pub struct Entrant {
    pub name: String,
    command: AgentCommand,
    folder: PathBuf,
    /// This says why its agent cannot be started, once [`Self::prepare`] has found that it cannot.
    pub obstacle: Option<String>,
    /// This is all that its build wrote, if that failed.
    pub build_log: String,
}

impl Entrant {
    pub fn alone(command: AgentCommand) -> Self {
        Self::in_folder(command.typed.clone(), command, ".".into())
    }

    fn in_folder(name: String, command: AgentCommand, folder: PathBuf) -> Self {
        Self { name, command, folder, obstacle: None, build_log: String::new() }
    }

    /// Lists one for each folder in a class's, but for hidden ones and for `except`.
    pub fn class(class: &Path, command: &AgentCommand, except: Option<&Path>) -> anyhow::Result<Vec<Self>> {
        let except = except.and_then(|folder| folder.canonicalize().ok());
        let cannot_list = || format!("cannot list the class in {class:?}");
        ensure!(
            class.canonicalize().ok().is_none_or(|class| Some(class) != except),
            "the report needs a folder of its own"
        );
        let mut entrants = Vec::new();
        for entry in fs::read_dir(class).with_context(cannot_list)? {
            let entry = entry.with_context(cannot_list)?;
            let (name, folder) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            let is_litter = name.starts_with('.') || ["__MACOSX", "__pycache__"].contains(&name.as_str());
            if folder.is_dir() && !is_litter && folder.canonicalize().ok() != except {
                entrants.push(Self::in_folder(name, command.clone(), folder));
            }
        }
        ensure!(!entrants.is_empty(), "there is no student in {class:?}: each needs a folder there");
        entrants.sort_by(|one, other| alphanumeric_sort::compare_str(&one.name, &other.name));
        Ok(entrants)
    }

    /// Runs the build, if there is one, and then finds out whether the agent can be started.
    pub fn prepare(&mut self, build: Option<&str>, time: Duration) {
        let built = build.map_or(Ok(()), |build| self.build(build, time));
        self.obstacle = built.and_then(|()| self.command(0)).err();
    }

    fn build(&mut self, build: &str, time: Duration) -> Result<(), String> {
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let mut command = Command::new(shell);
        command.args([flag, build]).current_dir(&self.folder);
        let process = AgentProcess::start(command)
            .map_err(|cause| format!("its build could not be started: {cause}"))?;
        let remains = process.end(time);
        if remains.status.is_some_and(|status| status.success()) {
            return Ok(());
        }
        self.build_log = format!("{}\n{}", remains.output.text(), remains.errors.text()).trim().into();
        // A compiler's first complaint is the one that matters.
        let first_error = self.build_log.lines().find(|line| line.to_lowercase().contains("error"));
        Err(match (remains.status, first_error.or(self.build_log.lines().last())) {
            (None, _) => format!("its build took more than {} seconds", time.as_secs_f64()),
            (Some(_), Some(line)) => {
                format!("its build failed: {}", line.chars().take(240).collect::<String>())
            }
            (Some(status), None) => format!("its build failed with {status}"),
        })
    }

    pub(super) fn command(&self, port: u16) -> Result<Command, String> {
        let AgentCommand { program, arguments, .. } = &self.command;
        let folder = std::path::absolute(&self.folder).map_err(|cause| cause.to_string())?;
        let found = which::which_in(program, env::var_os("PATH"), &folder);
        if let Some(script) = self.command.script().filter(|script| !folder.join(script).exists()) {
            return Err(format!("there is no {}", printable(script)));
        }
        let mut command = Command::new(
            found.map_err(|_| format!("{} is not a program that can be run", printable(program)))?,
        );
        command.args(arguments).args(["-p", &port.to_string()]).current_dir(folder);
        // Python would otherwise hold back what it prints to a pipe, and lose it when it is ended.
        command.env("PYTHONUNBUFFERED", "1");
        Ok(command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tilde_is_the_home_folder_only_where_it_begins_a_path() {
        let home = env::home_dir().unwrap().display().to_string();
        let command: AgentCommand = "~/agent ~ ~ada a~/b".parse().unwrap();
        assert_eq!(command.program, format!("{home}/agent"));
        assert_eq!(command.arguments, [&home, "~ada", "a~/b"]);
    }
}
