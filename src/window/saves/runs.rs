//! The runs that are under way, and handing each to the history when it ends.

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{DescentId, Lineage, RunHistory, keeping::refresh, upgrades};
use crate::{
    descent::Run,
    window::platform::{Format, Stored, today},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptRun {
    pub lineage: Lineage,
    pub descent: DescentId,
    pub(super) is_given_up: bool,
    pub run: Run,
}

impl KeptRun {
    pub fn new(descent: DescentId, run: Run) -> Self {
        Self { lineage: Lineage::fresh(), descent, is_given_up: false, run }
    }

    fn has_ended(&self) -> bool {
        self.is_given_up || self.run.is_over()
    }
}

/// There is one run for each descent, unless another came with a backup or from a second window. A run that has
/// ended stays here until the history's file holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptRuns {
    version: u32,
    /// The one that was played last is last.
    pub(super) under_way: Vec<KeptRun>,
}

impl Default for KeptRuns {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}

impl KeptRuns {
    pub(super) fn of(under_way: Vec<KeptRun>) -> Self {
        Self { version: Self::VERSION, under_way }
    }

    pub fn last_played_in(&self, descent: &DescentId) -> Option<&Run> {
        self.under_way
            .iter()
            .rfind(|kept| kept.descent == *descent && !kept.has_ended())
            .map(|kept| &kept.run)
    }

    fn holds(&self, run: &KeptRun) -> bool {
        self.under_way.iter().any(|kept| kept.lineage == run.lineage)
    }

    /// Adds a run in place of any earlier copy of it, unless as late a copy is here.
    fn keep(&mut self, run: &KeptRun) {
        if !self.under_way.iter().any(|kept| kept.lineage.comes_from(&run.lineage)) {
            self.under_way.retain(|kept| !run.lineage.comes_from(&kept.lineage));
            self.under_way.push(run.clone());
        }
    }
}

impl Format for KeptRuns {
    const VERSION: u32 = 2;
    const NAME: &str = "run";

    fn merge(&mut self, before: &Self, after: &Self) {
        self.under_way.retain(|kept| after.holds(kept) || !before.holds(kept));
        for run in after.under_way.iter().filter(|run| !before.holds(run)) {
            self.keep(run);
        }
    }

    fn upgrade(version: u32, text: &str) -> Option<Self> {
        (version == 1).then(|| upgrades::run_from_version_1(text))?
    }
}

/// The one way in which runs are begun, moved on and ended.
#[derive(SystemParam)]
pub struct RunKeeper<'w> {
    pub(super) kept: ResMut<'w, Stored<KeptRuns>>,
    pub history: ResMut<'w, Stored<RunHistory>>,
}

impl RunKeeper<'_> {
    /// Takes in what other windows have saved. Call it before deciding anything from what is kept.
    pub fn refresh(&mut self) {
        refresh(&mut self.kept);
        refresh(&mut self.history);
    }

    /// Whether any run or the history has changed since this system last ran.
    pub fn is_changed(&self) -> bool {
        self.kept.is_changed() || self.history.is_changed()
    }

    /// Lists the runs that can be played on, from the one that was played last.
    pub fn under_way(&self) -> impl Iterator<Item = &KeptRun> {
        self.kept
            .under_way
            .iter()
            .rev()
            .filter(|kept| !kept.has_ended() && !self.history.has_the_end_of(kept))
    }

    /// Lists those of one descent.
    pub fn under_way_in<'a>(&'a self, descent: &'a DescentId) -> impl Iterator<Item = &'a KeptRun> {
        self.under_way().filter(move |kept| kept.descent == *descent)
    }

    /// Finds the latest copy of a run.
    pub fn find(&self, lineage: &Lineage) -> Option<&KeptRun> {
        self.under_way().find(|kept| kept.lineage.comes_from(lineage))
    }

    /// Whether another window has played on from this copy of a run, or has ended it.
    pub fn has_outrun(&self, copy: &KeptRun) -> bool {
        let is_later =
            |kept: &KeptRun| kept.lineage != copy.lineage && kept.lineage.comes_from(&copy.lineage);
        !copy.has_ended() && (self.kept.under_way.iter().any(is_later) || self.history.has_the_end_of(copy))
    }

    pub fn begin(&mut self, run: &KeptRun) {
        self.kept.keep(run);
    }

    /// Moves a run on, and keeps it. Returns `false`, and changes nothing, if another window has outrun this copy.
    #[must_use]
    pub fn move_on(&mut self, copy: &mut KeptRun, next: Run) -> bool {
        self.refresh();
        if self.has_outrun(copy) {
            return false;
        }
        copy.run = next;
        copy.lineage.extend();
        self.kept.keep(copy);
        self.record_endings();
        true
    }

    /// Gives a run up, unless another window has outrun this copy since the player agreed to that.
    pub fn give_up(&mut self, copy: &KeptRun) {
        self.refresh();
        if !self.has_outrun(copy) {
            let mut given_up = KeptRun { is_given_up: true, ..copy.clone() };
            given_up.lineage.extend();
            self.kept.keep(&given_up);
            self.record_endings();
        }
    }

    fn record_endings(&mut self) {
        for kept in self.kept.under_way.iter().filter(|kept| kept.has_ended()) {
            if !self.history.has_the_end_of(kept) {
                self.history.record(kept, today());
            }
        }
    }

    /// A run that has ended is saved as it is, then in the history, and only then removed. So whichever step fails
    /// or is cut short, the next try finishes the work, and does none of it twice.
    pub(super) fn save(&mut self) -> Result<(), String> {
        let saved_as_it_is = self.kept.bypass_change_detection().save();
        self.record_endings();
        self.history.bypass_change_detection().save()?;
        saved_as_it_is?;
        let kept = self.kept.bypass_change_detection();
        kept.under_way.retain(|kept| !self.history.has_the_end_of(kept));
        kept.save()
    }
}
