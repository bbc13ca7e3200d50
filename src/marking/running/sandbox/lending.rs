//! Which of this machine's files a confined program may read.

use std::{
    collections::BTreeSet,
    env,
    ffi::OsString,
    fs,
    path::{self, Path, PathBuf},
    process::Command,
};

use anyhow::Context;

use crate::marking::running::Access;

const SYSTEM: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
/// Of `/etc`, only the things whose names begin like these are lent.
const SETTINGS: [&str; 7] =
    ["alternatives", "ld.so.", "java", "python3", "hosts", "nsswitch.conf", "localtime"];
/// These are lent wherever they are installed, as with pyenv, conda or a cluster's modules.
const TOOLS: [&str; 5] = ["java", "javac", "cc", "c++", "make"];
/// Of an installation, only these are lent, since its folder may hold the teacher's work too.
const PARTS_OF_AN_INSTALLATION: [&str; 8] =
    ["bin", "lib", "lib64", "libexec", "include", "conf", "release", "pyvenv.cfg"];

pub struct Loans {
    /// These tell bubblewrap what to mount.
    pub arguments: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
}

impl Loans {
    pub fn new(access: &Access, empty_folder: &Path) -> anyhow::Result<Self> {
        let mut lent: BTreeSet<PathBuf> = SYSTEM.map(PathBuf::from).into();
        let is_a_setting = |file: &fs::DirEntry| {
            SETTINGS.iter().any(|start| file.file_name().to_string_lossy().starts_with(start))
        };
        lent.extend(fs::read_dir("/etc")?.flatten().filter(is_a_setting).map(|file| file.path()));
        for path in access.lent {
            lent.insert(path.canonicalize().with_context(|| format!("cannot lend {path:?}"))?);
            lent.insert(path::absolute(path)?);
        }

        let python = Python::ask(empty_folder).unwrap_or_default();
        let named = access.commands.iter().map(|command| command.program.as_str());
        // A relative path names a student's program, and nothing is ever lent at a student's word.
        let is_the_teachers = |program: &&str| !program.contains('/') || program.starts_with('/');
        let tools = named.filter(is_the_teachers).chain(TOOLS).flat_map(which::which);
        for tool in tools.chain(python.programs.iter().cloned()) {
            lent.extend(
                tool.canonicalize().into_iter().chain([tool]).flat_map(|program| installation_of(&program)),
            );
        }
        lent.extend(access.commands.iter().flat_map(|command| command.teachers_files()));
        lent.extend(python.users_libraries.clone());
        lent.retain(|path| path.exists());

        // The PATH may lead to Python through a shim, which needs much else, so Python's own folder comes first.
        let on_the_path = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>();
        let pythons = python
            .programs
            .first()
            .and_then(|program| program.parent())
            .filter(|folder| !is_the_systems(folder));
        let is_useful = |folder: &&Path| {
            folder.is_absolute()
                && !folder.ends_with("shims")
                && lent.iter().any(|loan| folder.starts_with(loan) || loan.parent() == Some(folder))
        };
        let folders = pythons.into_iter().chain(on_the_path.iter().map(PathBuf::as_path)).filter(is_useful);
        let mut variables = vec![("PATH", env::join_paths(folders)?)];
        variables.extend(python.users_libraries.map(|folder| ("PYTHONPATH", folder.into())));
        Ok(Self { arguments: mounts(&lent, &access.secret), variables })
    }
}

fn is_the_systems(path: &Path) -> bool {
    SYSTEM.iter().any(|folder| path.starts_with(folder))
}

/// Lists what a program needs in order to run: the rest of its installation, if it is in the `bin` of one.
fn installation_of(program: &Path) -> Vec<PathBuf> {
    let root = program.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    match root.filter(|root| Some(*root) != env::home_dir().as_deref()) {
        _ if is_the_systems(program) => Vec::new(),
        Some(root) => PARTS_OF_AN_INSTALLATION.map(|part| root.join(part)).into(),
        None => vec![program.into()],
    }
}

/// Spells out the mounts, with each one after those of the folders above it.
fn mounts(lent: &BTreeSet<PathBuf>, secret: &[PathBuf]) -> Vec<OsString> {
    // A secret is hidden wherever a loan would show it, and a loan that is a link shows it under another name.
    let mut hidden = BTreeSet::new();
    for secret in secret.iter().flat_map(|path| path.canonicalize()) {
        let seen_through =
            |loan: &PathBuf| Some(loan.join(secret.strip_prefix(loan.canonicalize().ok()?).ok()?));
        hidden.extend(lent.iter().filter_map(seen_through));
    }
    let (mut arguments, mut last): (Vec<OsString>, Vec<OsString>) = Default::default();
    for path in lent.union(&hidden) {
        let nearest_above =
            path.ancestors().skip(1).find(|above| lent.contains(*above) || hidden.contains(*above));
        let would_be_seen = nearest_above.is_some_and(|above| !hidden.contains(above));
        match (hidden.contains(path), would_be_seen) {
            (false, false) => arguments.extend(["--ro-bind".into(), path.into(), path.into()]),
            (true, true) if path.is_dir() => {
                arguments.extend(["--tmpfs".into(), path.into()]);
                last.extend(["--remount-ro".into(), path.into()]);
            }
            (true, true) => arguments.extend(["--ro-bind".into(), "/dev/null".into(), path.into()]),
            (false, true) | (true, false) => {}
        }
    }
    [arguments, last].concat()
}

/// Where the teacher's Python is, in its own words.
#[derive(Default)]
struct Python {
    /// The first is the one that is run. If that is in a virtual environment, the second is the one behind it.
    programs: Vec<PathBuf>,
    /// This holds what `pip install --user` installed.
    users_libraries: Option<PathBuf>,
}

impl Python {
    fn ask(empty_folder: &Path) -> Option<Self> {
        let question = "import site, sys; print(sys.executable, sys.base_prefix + '/bin/python3', \
                        site.USER_SITE if site.ENABLE_USER_SITE else '', sep='\\n')";
        let answer =
            Command::new("python3").args(["-c", question]).current_dir(empty_folder).output().ok()?;
        let answer = String::from_utf8(answer.stdout).ok()?;
        let mut lines = answer.lines().map(PathBuf::from);
        Some(Self {
            programs: vec![lines.next()?, lines.next()?],
            users_libraries: lines.next().filter(|folder| folder.is_dir()),
        })
    }
}
