//! Stands in for the sandbox on the systems that have none.

use std::path::Path;

use super::{Access, Launch, Remains, Started};

pub enum Sandbox {}

impl Sandbox {
    pub fn new(_: &Access, _: &Path) -> anyhow::Result<Self> {
        anyhow::bail!("that needs Linux")
    }

    pub fn build(&self, _: &Launch, _: &Path, _: &Path) -> anyhow::Result<Remains> {
        match *self {}
    }

    pub fn start(&self, _: &Launch, _: &Path, _: &Path) -> anyhow::Result<Started> {
        match *self {}
    }
}
