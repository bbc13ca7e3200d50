//! The source keeps to its layers, as `docs/architecture.md` says that it does.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use syn::{
    UseTree,
    visit::{self, Visit},
};
use walkdir::WalkDir;

/// A module's path from the crate's root, such as `["window", "ui", "text"]`.
type ModulePath = Vec<String>;

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn source_files() -> impl Iterator<Item = (PathBuf, syn::File)> {
    let files =
        WalkDir::new(source_folder()).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).map(|path| {
        let syntax = syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap();
        (path.strip_prefix(source_folder()).unwrap().into(), syntax)
    })
}

/// Finds everything in this crate that a file names, however the path to it is written.
struct Mentions {
    module: ModulePath,
    /// Each comes with whether it is named inside a module of tests.
    found: Vec<(ModulePath, bool)>,
}

impl Mentions {
    fn in_file(path: &Path, syntax: &syn::File) -> Self {
        let mut module: ModulePath =
            path.with_extension("").iter().map(|part| part.to_string_lossy().into()).collect();
        module.pop_if(|name| ["mod", "lib", "main"].contains(&name.as_str()));
        let mut mentions = Self { module, found: Vec::new() };
        mentions.visit_file(syntax);
        mentions
    }

    fn note(&mut self, written: &[String]) {
        let ups = written.iter().take_while(|part| *part == "super").count();
        let is_in_tests = self.module.iter().any(|name| name == "tests");
        if ups > 0 {
            self.found
                .push(([&self.module[..self.module.len() - ups], &written[ups..]].concat(), is_in_tests));
        } else if written.first().is_some_and(|first| first == "crate") {
            self.found.push((written[1..].into(), is_in_tests));
        }
    }

    fn note_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let extended = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.note_tree(&extended(&path.ident), &path.tree),
            UseTree::Name(name) => self.note(&extended(&name.ident)),
            UseTree::Rename(rename) => self.note(&extended(&rename.ident)),
            UseTree::Glob(_) => self.note(prefix),
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.note_tree(prefix, tree);
                }
            }
        }
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.note_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.note(&path.segments.iter().map(|segment| segment.ident.to_string()).collect::<Vec<_>>());
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.module.push(item.ident.to_string());
        visit::visit_item_mod(self, item);
        self.module.pop();
    }

    /// `pub(super)` and its like import nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// The modules that a file declares, from the highest layer to the lowest.
fn layers_declared_in(file: &str) -> Vec<String> {
    let syntax = syn::parse_file(&fs::read_to_string(source_folder().join(file)).unwrap()).unwrap();
    let name = |item| {
        if let syn::Item::Mod(syn::ItemMod { ident, content: None, .. }) = item {
            Some(ident.to_string())
        } else {
            None
        }
    };
    syntax.items.into_iter().filter_map(name).collect()
}

/// Each way in which a file breaks the layers, in words.
fn breaches(path: &Path, syntax: &syn::File) -> BTreeSet<String> {
    let crate_layers = layers_declared_in("lib.rs");
    let window_layers = layers_declared_in("window/mod.rs");
    let Mentions { module, found } = Mentions::in_file(path, syntax);
    let is_a_test = module.iter().any(|name| name == "tests" || name == "testing");
    let mut breaches = BTreeSet::new();
    for (target, is_in_tests) in found {
        let shared = module.iter().zip(&target).take_while(|(ours, theirs)| ours == theirs).count();
        let Some((ours, theirs)) = module.get(shared).zip(target.get(shared)) else { continue };
        let is_above = |layers: &[String]| {
            let rank = |name| layers.iter().position(|layer| layer == name);
            rank(theirs).zip(rank(ours)).is_some_and(|(theirs, ours)| theirs < ours)
        };
        let is_breach = match module[..shared].join("::").as_str() {
            "" => is_above(&crate_layers),
            // A name that is no layer belongs to the window's root, which only the top layer may use.
            "window" if !window_layers.contains(theirs) => *ours != window_layers[0],
            "window" => is_above(&window_layers),
            "window::screens" => true,
            _ => false,
        };
        // A screen's tests open the whole window, as the command line does.
        let opens_the_window = is_a_test && module[..shared] == ["window"];
        // Any test may write its levels as text.
        let reads_a_level = target[0] == "level_file" && is_in_tests;
        if is_breach && !opens_the_window && !reads_a_level {
            breaches.insert(format!("{} imports {}", path.display(), target[..=shared].join("::")));
        }
    }
    breaches
}

#[test]
fn no_module_imports_from_above_it_and_no_screen_imports_another() {
    let all: Vec<_> = source_files().flat_map(|(path, syntax)| breaches(&path, &syntax)).collect();
    assert!(all.is_empty(), "{all:#?}");
}

#[test]
fn a_breach_is_found_however_it_is_written() {
    for (path, code, imported) in [
        ("board/game.rs", "use crate::{grid::Cell, net::{link::Link}};", Some("net")),
        ("grid/mod.rs", "fn f() { super::level::fresh_seed(); }", Some("level")),
        ("window/ui/text.rs", "use super::super::session::*;", Some("window::session")),
        (
            "window/ui/text.rs",
            "mod inner { type A = super::super::super::camera::Lens; }",
            Some("window::camera"),
        ),
        ("window/hud/hand.rs", "use crate::window::DuelRequest as Request;", Some("window::DuelRequest")),
        ("window/screens/menu/mod.rs", "use super::play::Recording;", Some("window::screens::play")),
        ("window/screens/menu/mod.rs", "use crate::{board::News, window::ui::text};", None),
    ] {
        let expected = imported.map(|imported| format!("{path} imports {imported}"));
        assert_eq!(breaches(path.as_ref(), &syn::parse_file(code).unwrap()).pop_first(), expected);
    }
}

#[test]
fn no_two_types_have_the_same_name() {
    let mut homes = BTreeMap::<_, Vec<_>>::new();
    for (path, syntax) in source_files() {
        for item in syntax.items {
            let name = match item {
                syn::Item::Struct(item) => item.ident,
                syn::Item::Enum(item) => item.ident,
                syn::Item::Trait(item) => item.ident,
                syn::Item::Type(item) => item.ident,
                _ => continue,
            };
            homes.entry(name.to_string()).or_default().push(path.clone());
        }
    }
    // A browser or another system has a type of its own in place of each of these.
    for name in ["Family", "Listener", "Listing", "Lookout", "Sandbox"] {
        homes.remove(name);
    }
    homes.retain(|_, files| files.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}

/// One that was left out would fail only in a browser.
#[test]
fn every_job_is_listed_for_the_workers() {
    let listed = fs::read_to_string(source_folder().join("window/launch/browser.rs")).unwrap();
    let mut jobs = Vec::new();
    for item in source_files().flat_map(|(_, syntax)| syntax.items) {
        if let syn::Item::Impl(syn::ItemImpl { trait_: Some((_, name, _)), self_ty, .. }) = item
            && let syn::Type::Path(job) = *self_ty
            && name.is_ident("Job")
        {
            jobs.push(job.path.require_ident().unwrap().to_string());
        }
    }
    assert_eq!(jobs.len(), listed.matches("JobServer::of::<").count());
    assert!(jobs.iter().all(|job| listed.contains(&format!("::{job}>()"))), "{jobs:?}");
}
