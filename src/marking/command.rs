//! A command line that builds or starts an agent, and why it might not run.

use std::{
    env,
    path::{self, Path, PathBuf},
    str::FromStr,
};

use crate::{files, level::printable};

const SCRIPT_EXTENSIONS: [&str; 7] = ["jar", "java", "js", "pl", "py", "rb", "sh"];

/// It is split as a shell would split it, but no shell runs it.
#[derive(Clone)]
pub struct AgentCommand {
    pub typed: String,
    pub(super) program: String,
    pub(super) arguments: Vec<String>,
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
    let rest = word.strip_prefix('~').filter(|rest| rest.chars().next().is_none_or(path::is_separator));
    match rest.zip(env::home_dir()) {
        Some((rest, home)) => format!("{}{rest}", home.display()),
        None => word,
    }
}

impl AgentCommand {
    pub(super) fn new(program: &str, arguments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let arguments: Vec<String> = arguments.into_iter().map(Into::into).collect();
        let words = std::iter::once(program).chain(arguments.iter().map(String::as_str));
        Self { typed: shlex::try_join(words).unwrap_or_default(), program: program.into(), arguments }
    }

    /// Makes a command that has the system's shell run this line.
    pub fn in_a_shell(line: &str) -> Self {
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        Self { typed: line.into(), ..Self::new(shell, [flag, line]) }
    }

    /// Returns a word of the command that only a shell would understand.
    pub fn shell_syntax(&self) -> Option<&str> {
        let is_an_operator =
            |word: &&String| ["&&", "||", "|", ";", "<", ">", ">>", "2>", "2>&1"].contains(&word.as_str());
        self.arguments.iter().find(is_an_operator).map(String::as_str)
    }

    /// Lists whatever in it could be a path, the parts of a class path and of `--name=value` included.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let words = shlex::split(&self.typed).unwrap_or_default();
        words
            .iter()
            .flat_map(|word| word.split([':', '=']))
            .map(|part| with_home(part.into()).into())
            .collect()
    }

    /// Lists the files that it names by their full paths, which are the teacher's own.
    pub(super) fn teachers_files(&self) -> impl Iterator<Item = PathBuf> {
        self.paths().into_iter().filter(|path| path.is_absolute() && path.is_file())
    }

    /// Returns the file that an interpreter is given to run, as in `python3 agent.py` or `java -jar agent.jar`.
    fn script(&self) -> Option<&str> {
        let first = self.arguments.iter().find(|word| *word != "-jar")?;
        let extension = Path::new(first).extension()?.to_str()?;
        (SCRIPT_EXTENSIONS.contains(&extension) && !first.starts_with('-')).then_some(first)
    }

    /// Finds the program that it would run in this folder, or says why it would not run there.
    pub(super) fn program_in(&self, folder: &Path) -> Result<PathBuf, String> {
        let folder = path::absolute(folder).map_err(|cause| cause.to_string())?;
        let program = printable(&self.program);
        let is_a_path = self.program.contains(path::is_separator);
        let found = match which::which_in(&self.program, env::var_os("PATH"), &folder) {
            Ok(found) => found,
            Err(_) if is_a_path && folder.join(&self.program).is_file() => {
                return Err(format!("{program} has no permission to run, which `chmod +x` gives"));
            }
            Err(_) if folder.join(&self.program).is_file() => {
                return Err(format!("{program} is in its folder and not on the PATH, so write ./{program}"));
            }
            Err(_) if is_a_path || Path::new(&self.program).is_file() => return Err(missing(&self.program)),
            Err(_) => return Err(format!("{program} is not a program that can be run")),
        };
        if let Some(script) = self.script().filter(|script| !folder.join(script).exists()) {
            return Err(missing(script));
        }
        // No system can start the first, and a shell takes each carriage return in the second for part of a word.
        let has_crlf = |line: &Vec<u8>| line.ends_with(b"\r");
        let by_itself =
            lines_of(&found).first().is_some_and(|line| line.starts_with(b"#!") && has_crlf(line));
        let in_a_shell = self.script().filter(|script| {
            let is_a_command = |line: &&Vec<u8>| !line.starts_with(b"#") && !line.trim_ascii().is_empty();
            script.ends_with(".sh")
                && lines_of(&folder.join(script)).iter().filter(is_a_command).any(has_crlf)
        });
        match by_itself.then_some(self.program.as_str()).or(in_a_shell).filter(|_| cfg!(unix)) {
            Some(script) => Err(format!(
                "{} has Windows line ends (CRLF), which a script here cannot have: `dos2unix` mends it",
                printable(script)
            )),
            None => Ok(found),
        }
    }
}

/// Says that a file is not in an agent's folder. The teacher may have meant one of their own.
fn missing(file: &str) -> String {
    let advice = if Path::new(file).is_file() || file.starts_with("..") {
        " in the student's own folder: name a file of the teacher's by its full path"
    } else {
        ""
    };
    format!("there is no {}{advice}", printable(file))
}

/// Reads the first lines of a script.
fn lines_of(file: &Path) -> Vec<Vec<u8>> {
    let start = if file.is_file() { files::read(file, 4 << 10).unwrap_or_default() } else { Vec::new() };
    start.split(|&byte| byte == b'\n').map(Vec::from).collect()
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
