//! Finding the agent among a student's files, and how to build and start it.

use std::{
    cmp::Reverse,
    env, fs,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use super::{is_a_virtual_environment, own_files};
use crate::{files, level::printable, marking::AgentCommand};

/// Programs are looked for down to this many folders.
pub const DEEPEST: usize = 12;
/// No more of a source file than this is read.
const MOST_BYTES: u64 = 1 << 20;
const MOST_SOURCES: usize = 2000;
/// Java is compiled into this folder, so that classes which were handed in are not run instead.
const CLASSES: &str = ".classes";

pub struct Program {
    /// It is built and run in this subfolder.
    pub folder: PathBuf,
    /// These are other ways to do the same, and are tried until one works.
    pub builds: Vec<AgentCommand>,
    /// This is `None` if the program is whatever a Makefile makes.
    pub command: Option<AgentCommand>,
}

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Java,
    Python,
    C,
    CPlusPlus,
    Make,
}

impl Language {
    fn of(file: &Path) -> Option<Self> {
        let name = file.file_name()?.to_str()?.to_lowercase();
        match name.rsplit_once('.') {
            Some((_, "java")) => Some(Self::Java),
            Some((_, "py")) => Some(Self::Python),
            Some((_, "c")) => Some(Self::C),
            Some((_, "cpp" | "cc" | "cxx")) => Some(Self::CPlusPlus),
            None if name == "makefile" || name == "gnumakefile" => Some(Self::Make),
            _ => None,
        }
    }
}

pub fn is_source(file: &Path) -> bool {
    Language::of(file).is_some()
}

struct SourceFile {
    /// This leads from the top of the submission.
    path: PathBuf,
    language: Language,
    is_utf8: bool,
    has_a_main: bool,
    likeness: Likeness,
    /// In Java, this is the package, and the class that has the file's name in whatever case.
    package: Option<String>,
    class: Option<String>,
}

/// How much a file looks like the agent. The earlier signs count for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    /// The course hands out an engine and starters that read the keyboard, and students hand them back.
    is_no_engine: bool,
    is_no_starter: bool,
    is_called_agent: bool,
    connects: bool,
    is_called_much_like_it: bool,
    is_no_makefile: bool,
    depth: Reverse<usize>,
}

impl SourceFile {
    fn read(root: &Path, file: &Path) -> Option<Self> {
        let (path, language) = (file.strip_prefix(root).ok()?.to_owned(), Language::of(file)?);
        let bytes = files::read(file, MOST_BYTES).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let is_a_comment =
            |line: &&str| ["//", "/*", "*", "# "].iter().any(|mark| line.trim_start().starts_with(mark));
        let code = text.lines().filter(|line| !is_a_comment(line)).collect::<Vec<_>>().join("\n");
        let words: Vec<_> = code
            .split(|c: char| !c.is_alphanumeric() && !"._".contains(c))
            .filter(|word| !word.is_empty())
            .collect();
        let after =
            |first: &'static str| words.windows(2).filter(move |pair| pair[0] == first).map(|pair| pair[1]);
        let stem = path.file_stem()?.to_string_lossy().to_lowercase();
        let has = |signs: &[&str]| signs.iter().any(|sign| code.contains(sign));
        Some(Self {
            is_utf8: str::from_utf8(&bytes).is_ok(),
            has_a_main: match language {
                Language::Python | Language::Make => true,
                _ => after("void").chain(after("int")).any(|name| name == "main"),
            },
            likeness: Likeness {
                is_no_engine: !has(&["ServerSocket", "listen("]),
                is_no_starter: !has(&["Enter Action(s)"]),
                is_called_agent: stem == "agent",
                connects: has(&["Socket", "socket", "tcpopen"]),
                is_called_much_like_it: stem.contains("agent") || stem.contains("main"),
                is_no_makefile: language != Language::Make,
                depth: Reverse(path.components().count()),
            },
            package: after("package").next().map(String::from),
            class: after("class").find(|name| name.to_lowercase() == stem).map(String::from),
            path,
            language,
        })
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Spells its path from a folder above it, so that no tool takes the name for an option.
    fn seen_from(&self, folder: &Path) -> String {
        Path::new(".").join(self.path.strip_prefix(folder).unwrap_or(&self.path)).to_string_lossy().into()
    }
}

impl Program {
    /// Looks in a copy of a submission, in which it may change the case of a file's name.
    pub fn find(root: &Path) -> Result<Self, String> {
        let files: Vec<_> = own_files(root, DEEPEST).filter(|entry| entry.file_type().is_file()).collect();
        let mut sources: Vec<_> =
            files.iter().filter_map(|file| SourceFile::read(root, file.path())).take(MOST_SOURCES).collect();
        for source in &mut sources {
            name_as_compilers_expect(root, source);
        }
        let mains = || sources.iter().filter(|source| source.has_a_main);
        let best = mains().map(|source| source.likeness).max();
        let likeliest: Vec<_> = mains().filter(|source| Some(source.likeness) == best).collect();
        match likeliest[..] {
            [] if files.is_empty() => Err("nothing was handed in".into()),
            [] => Err(format!(
                "there is no program in Java, Python, C or C++, and no Makefile, among {}",
                some_of(files.iter().map(|file| Path::new(file.file_name())))
            )),
            [main] if !main.likeness.is_no_engine => {
                Err(format!("its only program, {}, is an engine and no agent", some_of([&*main.path])))
            }
            [main] => Ok(match main.language {
                Language::Java => java(main, &sources),
                Language::Python => python(main, root),
                Language::C | Language::CPlusPlus => c_or_make(main, &sources),
                Language::Make => make(main),
            }),
            _ => Err(format!(
                "any of {} could be the agent: mark this student with --agent",
                some_of(likeliest.iter().map(|source| &*source.path))
            )),
        }
    }
}

fn some_of<'a>(files: impl IntoIterator<Item = &'a Path>) -> String {
    let names: Vec<_> = files.into_iter().take(6).map(|file| file.to_string_lossy()).collect();
    printable(&names.join(", "))
}

/// Windows and macOS take `agent.JAVA` for `Agent.java`, but compilers here do not.
fn name_as_compilers_expect(root: &Path, source: &mut SourceFile) {
    let extension = source.path.extension().unwrap_or_default().to_ascii_lowercase();
    let expected = match (source.language, &source.class) {
        (Language::Java, Some(class)) => source.path.with_file_name(class).with_extension(extension),
        (Language::Java | Language::Python, _) => source.path.with_extension(extension),
        _ => return,
    };
    let is_free = fs::symlink_metadata(root.join(&expected)).is_err();
    if is_free && fs::rename(root.join(&source.path), root.join(&expected)).is_ok() {
        source.path = expected;
    }
}

fn java(main: &SourceFile, sources: &[SourceFile]) -> Program {
    let package: PathBuf = main.package.iter().flat_map(|package| package.split('.')).collect();
    let levels = if main.folder().ends_with(&package) { package.components().count() } else { 0 };
    let folder = main.folder().ancestors().nth(levels).unwrap_or(main.folder());
    let is_part = |source: &&SourceFile| source.language == Language::Java && source.path.starts_with(folder);
    let parts: Vec<_> = sources.iter().filter(is_part).collect();
    // Any bytes are good Latin-1, and javac refuses a comment that is not in the encoding that it was told.
    let encoding = if parts.iter().all(|part| part.is_utf8) { "UTF-8" } else { "ISO-8859-1" };
    let javac = |files: Vec<String>| {
        let options = ["-encoding", encoding, "-d", CLASSES, "-cp", CLASSES, "-sourcepath", "."];
        AgentCommand::new("javac", options.map(String::from).into_iter().chain(files))
    };
    // The second way leaves out what the agent does not use, such as a test or a broken draft.
    let mut builds = vec![javac(parts.iter().map(|part| part.seen_from(folder)).collect())];
    builds.extend((parts.len() > 1).then(|| javac(vec![main.seen_from(folder)])));
    let class = main.path.file_stem().unwrap_or_default().to_string_lossy();
    let class = main.package.as_ref().map_or(class.to_string(), |package| format!("{package}.{class}"));
    let command = Some(AgentCommand::new("java", ["-cp", CLASSES, &class]));
    Program { folder: folder.into(), builds, command }
}

/// Uses a virtual environment that is beside the agent or above it, if that works on this machine.
fn python(main: &SourceFile, root: &Path) -> Program {
    let in_an_environment = |(levels, folder): (usize, &Path)| {
        let beside = WalkDir::new(root.join(folder)).min_depth(1).max_depth(1).sort_by_file_name();
        let program = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };
        let works = |entry: &walkdir::DirEntry| {
            is_a_virtual_environment(entry.path()) && entry.path().join(program).is_file()
        };
        let environment = beside.into_iter().flatten().find(works)?;
        Some(format!("./{}{}/{program}", "../".repeat(levels), environment.file_name().to_str()?))
    };
    let usual = if cfg!(windows) { "python" } else { "python3" };
    let python = main.folder().ancestors().enumerate().find_map(in_an_environment).unwrap_or(usual.into());
    let command = Some(AgentCommand::new(&python, [main.seen_from(main.folder())]));
    Program { folder: main.folder().into(), builds: Vec::new(), command }
}

fn c_or_make(main: &SourceFile, sources: &[SourceFile]) -> Program {
    let folder = main.folder();
    let makefiles = sources
        .iter()
        .filter(|source| source.language == Language::Make && folder.starts_with(source.folder()));
    if let Some(nearest) = makefiles.min_by_key(|makefile| makefile.likeness.depth) {
        return make(nearest);
    }
    let is_part = |source: &&SourceFile| {
        matches!(source.language, Language::C | Language::CPlusPlus)
            && source.path.starts_with(folder)
            && (!source.has_a_main || source.path == main.path)
    };
    let parts: Vec<_> = sources.iter().filter(is_part).collect();
    let program = format!("./agent{}", env::consts::EXE_SUFFIX);
    // The course's own C is older than today's compilers' defaults, which refuse it without these.
    let (compiler, leniency) = match parts.iter().all(|part| part.language == Language::C) {
        true => ("cc", &["-x", "c", "-std=gnu17", "-fcommon", "-w"][..]),
        false => ("c++", &["-x", "c++", "-w"][..]),
    };
    let options = ["-O2", "-o", &program].into_iter().chain(leniency.iter().copied()).map(String::from);
    let files = parts.iter().map(|part| part.seen_from(folder));
    let build = AgentCommand::new(compiler, options.chain(files).chain(["-lm".into()]));
    Program {
        folder: folder.into(),
        builds: vec![build],
        command: Some(AgentCommand::new(&program, None::<String>)),
    }
}

/// Makes everything anew, since what was handed in may have been built for another machine.
fn make(makefile: &SourceFile) -> Program {
    let build = AgentCommand::new("make", ["-B", "-f", &makefile.seen_from(makefile.folder())]);
    Program { folder: makefile.folder().into(), builds: vec![build], command: None }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const JAVA: &str = "public class Agent { public static void main(String[] a) { new Socket(); } }";
    const ENGINE: &str = "public class Raft { public static void main(String[] a) { new ServerSocket(); } }";
    const C: &str = "int main (int count) { tcpopen(); }";
    const STARTER: &str = "int main() { printf(\"Enter Action(s): \"); tcpopen(); }";

    /// Says where and how the program among these files is built and run.
    fn found(files: &[(&str, &str)]) -> String {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let file = root.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
        Program::find(root.path()).map_or_else(
            |why| why,
            |Program { folder, builds, command }| {
                let commands: Vec<_> =
                    builds.into_iter().take(1).chain(command).map(|command| command.typed).collect();
                format!("{}: {}", folder.display(), commands.join("; "))
            },
        )
    }

    #[test]
    fn the_agent_is_told_from_the_engine_the_starters_and_its_own_parts() {
        let packaged = format!("package au.hw;\n{JAVA}");
        for (files, start, end) in [
            (
                &[("src/agent.JAVA", JAVA), ("src/Raft.java", ENGINE)][..],
                "src: javac",
                "./Agent.java; java -cp .classes Agent",
            ),
            (&[("src/au/hw/Agent.java", &packaged)], "src: javac", "java -cp .classes au.hw.Agent"),
            (
                &[("agent.c", STARTER), ("Makefile", ""), ("hw/Agent.PY", "import socket")],
                "hw:",
                "python3 ./Agent.py",
            ),
            (&[("astar.py", "import heapq"), ("hunter.py", "import socket")], ":", "python3 ./hunter.py"),
            (
                &[("src/agent.c", C), ("src/pipe.c", ""), ("src/try.c", C)],
                "src: cc",
                "./agent.c ./pipe.c -lm; ./agent",
            ),
            (&[("main.cpp", C), ("pipe.c", "")], ": c++", "./main.cpp ./pipe.c -lm; ./agent"),
            (&[("src/agent.c", C), ("MAKEFILE", "")], ":", "make -B -f ./MAKEFILE"),
            (&[("agent.c", C), ("Agent.java", JAVA)], "any of Agent.java, agent.c", "with --agent"),
            (&[("Raft.java", ENGINE)], "its only program", "no agent"),
            (&[("hw3.rar", "")], "there is no program", "among hw3.rar"),
            (&[("__MACOSX/._agent.py", "")], "nothing", "handed in"),
        ] {
            let found = found(files);
            assert!(found.starts_with(start) && found.ends_with(end), "{found}");
        }
    }
}
